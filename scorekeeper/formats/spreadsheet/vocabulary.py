"""The words that head columns and label rows, in small letters and without accents.

They only make guesses better. A column is also judged by what it holds.
"""

import re
import unicodedata
from enum import Enum, auto

from scorekeeper.rummy.words import folded


class Word(Enum):
    """Of a heading's words, the one that comes first here says what it is."""

    STATISTIC = auto()
    DATE = auto()
    ASIDE = auto()
    RULES = auto()
    NOTE = auto()
    RUNNING = auto()
    TOTAL = auto()
    START = auto()
    GAIN = auto()
    LOSS = auto()
    SCORE = auto()
    WINNER = auto()
    LOSER = auto()
    RIVAL = auto()
    NAME = auto()
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    ROUND = auto()
    GAME = auto()
    SESSION = auto()
    COUNTER = auto()
    FILLER = auto()


_WORDS = {
    Word.STATISTIC: """
        margin diff difference delta δ spread gap lead leads ahead behind average avg mean median
        max maximum min minimum best worst high highest low lowest std stdev win wins losses lost
        draws ties tie streak rank ranking place position pos placing finish rating elo % pct
        percent percentage ratio rate count games rounds hands deals turns players remaining needed
        togo target goal gin gins knock knocks undercut undercuts stats statistics summary needs
        standings leaderboard record tally combined differenz abstand schnitt durchschnitt siege
        platz runden spiele ecart moyenne victoires rang manches parties diferencia promedio media
        victorias puesto rondas partidas verschil gemiddelde differenza diferenca skillnad
    """,
    Word.DATE: "date dates datum fecha data dato when timestamp datetime pvm дата 日期 日付",
    Word.ASIDE: """
        dealer dealt deals starter location venue where city host time duration length minutes
        mins hours seconds weekday weather temperature temp wild wilds trump contract cards deck
        decks seat age stake stakes bet money paid seed status result outcome out knocker owed owes
        page book room cost price
        geber ort dauer zeit lieu duree donneur lugar duracion plaats deler luogo
    """,
    Word.RULES: "rules variant type",
    Word.NOTE: """
        note notes comment comments remark remarks memo notiz notizen bemerkung kommentar
        remarque commentaire nota notas comentario opmerking
    """,
    Word.RUNNING: """
        running cumulative cumulated cum cumul cumsum accumulated subtotal sub sofar
        zwischensumme zwischenstand laufend kumuliert acumulado parziale tussenstand
    """,
    Word.TOTAL: """
        total totals tot sum final grand overall summe gesamt endstand totaal totale totaux totales
        suma soma somme summa totalt razem yhteensa итого всего σ ∑ 合计 合計
    """,
    Word.START: "start starting starts handicap carried brought previous earlier before ubertrag",
    Word.GAIN: "meld melds melded table laid down bonus plus +",
    Word.LOSS: "deadwood penalty penalties minus left - − –",
    Word.SCORE: """
        score scores scored point points pts pt net punkte punktzahl ergebnis puntos puntuacion
        punten punti punteggio pontos poang poeng pisteet punkty очки 分数 得分
    """,
    Word.WINNER: """
        winner winners winning won champion sieger gewinner gagnant vainqueur ganador winnaar
        vincitore vencedor vinnare voittaja победитель
    """,
    Word.LOSER: "loser losers losing verlierer perdant perdedor verliezer perdente",
    Word.RIVAL: "opponent opp their against versus vs gegner adversaire rival",
    Word.NAME: """
        player name names who person team side pair home visitor my user username spieler joueur
        nom jugador nombre speler naam giocatore nome jogador spelare namn spiller navn pelaaja
        gracz игрок имя
    """,
    Word.YEAR: "year yr jahr annee ano anno jaar",
    Word.MONTH: "month monat mois mes mese maand",
    Word.DAY: "day tag jour dia giorno dag",
    Word.ROUND: """
        round rnd rd hand deal turn runde ronde ronda manche tour donne mano rodada runda omgang
        kierros раунд
    """,
    Word.GAME: "game match spiel partie jeu juego partida partita spel potje jogo peli gra игра",
    Word.SESSION: "session evening night week season sitting event tournament series abend soiree",
    Word.COUNTER: "# no nr num number id index idx row unnamed numero nummer",
    Word.FILLER: "of the in at per by for played",
}
# The earlier meaning of a word stands.
WORDS = {word: kind for kind in reversed(Word) for word in _WORDS[kind].split()}
# As in R1 and P2.
BEFORE_A_NUMBER = {"r": Word.ROUND, "h": Word.ROUND, "g": Word.GAME, "p": Word.NAME}
PHRASES = {"to go": "togo", "so far": "sofar", "won by": "winner", "+/-": "diff", "w/l": "result"}
PHRASES |= dict.fromkeys(("play to", "played to", "playing to"), "target")
PHRASES |= dict.fromkeys(("brought forward", "carried forward", "carried over", "b/f"), "start")
PHRASES |= dict.fromkeys(("all time", "all-time", "lifetime"), "total")
ALSO_NAMES = {"max", "min", "win", "gin", "ronda", "mano", "tag", "dag", "dia", "suma", "soma"}
SURNAMES = {"day", "best", "champion", "page"}
RARELY_NAMES = {*SURNAMES, "margin", "lead", "delta", "low", "rank", "mean", "elo"}
_WINS = re.compile(r"\b(?:wins|won(?! by)|victories|siege|victoires|victorias)\b(?!.*%)")
_RUMMY = re.compile(r"rumm?[iy](?![kc]ub)|romme|\bram(?:i|ino)\b|\b(?:remi|gin)\b|^500$")
_OTHER_GAMES = re.compile(
    r"\b(?:scrabble|yaht?zee|yatzy|kniffel|crib(?:bage)?|bridge|hearts|spades|euchre|whist|poker"
    r"|canasta|pinochle|skat|belote|uno|phase ?10|skip.?bo|skyjo|wizard|rummi[kc]ub|domino(?:e?s)?"
    r"|farkle|boggle|backgammon|chess|mah.?jongg?|monopoly|catan|carcassonne|darts|bowling|golf)\b"
)

_MONTHS = """
    january januar janvier enero gennaio janeiro januari stycznia января
    february februar fevrier febrero febbraio fevereiro februari lutego февраля
    march marz maerz mars marzo marco maart marts marca mrt mrz марта
    april avril abril aprile kwietnia апреля
    may mai mayo maggio maio mei maj maja мая
    june juni juin junio giugno junho czerwca июня
    july juli juillet julio luglio julho lipca июля
    august aout agosto augustus augusti sierpnia августа
    september septembre septiembre settembre setembro wrzesnia сентября
    october oktober octobre octubre ottobre outubro pazdziernika октября
    november novembre noviembre novembro listopada ноября
    december dezember decembre diciembre dicembre dezembro desember grudnia декабря
"""
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTHS.strip().splitlines(), 1)
    for name in names.split()
    for length in (3, 4, len(name))
}


def plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", folded(text))
    return "".join(each for each in letters if not unicodedata.combining(each))


def says_wins(text: str) -> bool:
    return bool(_WINS.search(plain(text).replace("_", " ")))


def is_rummy(text: str) -> bool:
    return bool(_RUMMY.search(plain(text)))


def is_other_game(text: str) -> bool:
    return bool(_OTHER_GAMES.search(plain(text))) and not is_rummy(text)
