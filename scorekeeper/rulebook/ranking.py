"""Ranks articles by BM25 over all their phrasings, and by the single phrasing that is nearest."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise
from math import log, sqrt

from scorekeeper.rulebook.articles import Article, articles, data
from scorekeeper.rulebook.spelling import Speller
from scorekeeper.rulebook.terms import stem, vocabulary, words_of
from scorekeeper.rulebook.wording import facts_of, said
from scorekeeper.rulebook.writing import answering_rules
from scorekeeper.rummy.rules import Rules

_MOST_CHARACTERS = 300
_SATURATION = 5
_LENGTH_PULL = 0.3
_GLUE = 0.8
_NEIGHBOURS = 0.3
_COMPANIONS = 0.2
_NEAREST = 0.2
_ALSO_RAN = 0.25
_HOUSE_RULE = 1.4


def _features(terms: Sequence[str]) -> dict[str, float]:
    """Terms, neighbouring pairs in order, and nearby pairs in any order, each with its weight."""
    glue = vocabulary().glue
    features = {term: _GLUE if term in glue else 1.0 for term in terms}
    features |= {f"{one} {other}": _NEIGHBOURS for one, other in pairwise(terms)}
    content = [term for term in terms if term not in glue]
    for at in range(len(content)):
        for one, other in combinations(sorted(content[at : at + 5]), 2):
            features[f"{one}+{other}"] = _COMPANIONS
    return features


class Index:
    def __init__(self, phrasings: Mapping[str, Sequence[str]]) -> None:
        spelled = [(key, words_of(text)) for key, texts in phrasings.items() for text in texts]
        self.spellings = Counter(word for _, words in spelled for word in words)
        self.spellings.update(vocabulary().words)
        self.speller = Speller(self.spellings)
        rows = [(key, _features(vocabulary().terms(words))) for key, words in spelled]
        self._keys = [key for key, _ in rows]

        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for key, features in rows:
            for feature in features:
                counts[feature][key] += 1
        self._rarity = {f: _rarity(used, len(phrasings)) for f, used in counts.items()}
        usual = len(rows) / len(phrasings)
        damping = {
            key: _SATURATION * (1 - _LENGTH_PULL + _LENGTH_PULL * len(texts) / usual)
            for key, texts in phrasings.items()
        }
        self._in_articles = {
            feature: [(key, count / (count + damping[key])) for key, count in used.items()]
            for feature, used in counts.items()
        }
        self._in_rows: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, (_, features) in enumerate(rows):
            weights = {f: weight * self._rarity[f] for f, weight in features.items()}
            length = sqrt(sum(weight**2 for weight in weights.values()))
            for feature, weight in weights.items():
                self._in_rows[feature].append((row, weight / length))

    def rarity(self, feature: str) -> float:
        return self._rarity.get(feature, 4.0)

    def scores(self, terms: Sequence[str]) -> dict[str, float]:
        """By article, with 1 for the best."""
        overall: dict[str, float] = defaultdict(float)
        rows: dict[int, float] = defaultdict(float)
        for feature, weight in _features(terms).items():
            weight *= self.rarity(feature)
            for key, share in self._in_articles.get(feature, ()):
                overall[key] += weight * share
            for row, share in self._in_rows.get(feature, ()):
                rows[row] += weight * share
        if not overall:
            return {}
        nearest: dict[str, float] = defaultdict(float)
        for row, score in rows.items():
            nearest[self._keys[row]] = max(score, nearest[self._keys[row]])
        scale = _NEAREST * max(overall.values()) / max(nearest.values())
        scores = {key: score + scale * nearest[key] for key, score in overall.items()}
        best = max(scores.values())
        return {key: score / best for key, score in scores.items()}


def _rarity(used: Counter[str], article_count: int) -> float:
    """Inverse document frequency, in which a stray use counts for less than a habitual one."""
    total = used.total()
    entropy = -sum(count / total * log(count / total) for count in used.values())
    return log(article_count) - entropy + 0.1


@cache
def index() -> Index:
    asked = data("phrasings.toml")
    return Index({key: [*_own_words(e), *asked[key].splitlines()] for key, e in articles().items()})


def _own_words(article: Article) -> list[str]:
    """The question counts twice. The answer is taken as the usual table has it."""
    answer = said(article.answer, facts_of(answering_rules(article, Rules())))
    return [article.question, article.question, article.key, *answer.split(". ")]


def ranked(text: str, house_rules: Sequence[str]) -> list[str | int]:
    """The keys of articles and the places of house rules that fit, best first."""
    own = [words_of(rule) for rule in house_rules]
    speller = index().speller
    if own:
        speller = Speller(index().spellings + Counter(word for rule in own for word in rule))
    typed = words_of(text[:_MOST_CHARACTERS])
    words = list(speller.mended(typed, unfinished=text[-1:].isalnum()))
    terms = vocabulary().terms(words)
    scores: dict[str | int, float] = {}
    if _is_about_rummy(typed, words, terms):
        scores.update(index().scores(terms).items())
    for place, rule in enumerate(own):
        # A word that the rulebook ignores, such as "grandpa", may be what a house rule is about.
        quoted = bool(typed) and {*map(stem, typed)} <= {*map(stem, rule)}
        if (share := 1.0 if quoted else _share_found(terms, rule)) >= 0.4:
            scores[place] = _HOUSE_RULE * share
    hits = [hit for hit, score in scores.items() if score >= _ALSO_RAN]
    return sorted(hits, key=lambda hit: -scores[hit])


def _share_found(terms: Sequence[str], rule: Sequence[str]) -> float:
    wanted = {term: index().rarity(term) for term in terms if term not in vocabulary().glue}
    found = wanted.keys() & vocabulary().terms(rule)
    return sum(wanted[term] for term in found) / sum(wanted.values()) if found else 0


def _is_about_rummy(typed: Sequence[str], words: Sequence[str], terms: Sequence[str]) -> bool:
    """Everyday words such as "deal" and "run" must outweigh those that the rulebook never uses."""
    knows, glue = index().speller.knows, vocabulary().glue
    strange = sum(not knows(word) and not word.isdigit() for word in words)
    # A short word is one slip from too many others for its correction to prove anything.
    whole = typed[:-1] if typed and words[-1].startswith(typed[-1]) else typed
    short = [word for word in whole if len(word) < 5 and word not in words]
    guessed = bool(set(vocabulary().terms(list(index().speller.mended(short, False)))) - glue)
    content = {term for term in terms if term not in glue}
    if jargon := len(content & {stem(word) for word in vocabulary().jargon}):
        return strange <= 3 * jargon
    return len(content) - strange - guessed > strange
