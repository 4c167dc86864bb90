BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE changes (
	table_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	operation VARCHAR NOT NULL, 
	actor VARCHAR NOT NULL, 
	summary VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	edits JSON NOT NULL, 
	PRIMARY KEY (table_id, version), 
	UNIQUE (table_id, operation), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "changes" VALUES('5b34e8ee54f9501f',1,'55422fea01f228cc','The host','Started a game of Rummy 500 for Ann and Bob','2026-12-25 03:26:51.276395','[]');
INSERT INTO "changes" VALUES('5b34e8ee54f9501f',2,'8e27312b18807a04','Someone','Deleted round 2','2026-12-25 03:26:51.294585','[{"kind": "round", "id": "1bd5aec340cdbb2b-2", "before": {"deleted": false}, "after": {"deleted": true}}]');
INSERT INTO "changes" VALUES('5b34e8ee54f9501f',3,'62496a3d9d6374c2','A program','Round 3: entered for Ann: a total of 40; entered for Bob: a total of −5','2026-12-25 03:26:51.337379','[{"kind": "round", "id": "1bd5aec340cdbb2b-4", "before": {"entries": {}, "adjustments": {}, "posted": {}}, "after": {"entries": {"bdc1dd2a46f9f9cd": {"total": "40"}, "52861f4d7a264193": {"total": "-5"}}, "adjustments": {"52861f4d7a264193": [[-10, "misdeal"]]}, "posted": {"status": "ok", "checked": false, "scores": {"bdc1dd2a46f9f9cd": 40, "52861f4d7a264193": -15}, "outs": ["bdc1dd2a46f9f9cd", "52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Typed total", 40, "none", "", null]], "52861f4d7a264193": [["Typed total", -5, "none", "", null], ["Adjustment", -10, "none", "misdeal", null]]}, "readings": [], "problems": [], "question": null, "hints": {}}}}]');
INSERT INTO "changes" VALUES('5b34e8ee54f9501f',4,'1de401c5c51fa34c','Someone','Round 4: entered for Ann: 4♠ 5♠ 6♠ on the table and A♣ in hand','2026-12-25 03:26:51.376703','[{"kind": "round", "id": "1bd5aec340cdbb2b-5", "before": {"entries": {}}, "after": {"entries": {"bdc1dd2a46f9f9cd": {"table": "4S 5S 6S", "hand": "AC"}}}}]');
INSERT INTO "changes" VALUES('5b34e8ee54f9501f',5,'7d9f2852d4b7edbe','Someone','Wrote a house rule: The loser makes the tea','2026-12-25 03:26:51.485247','[{"kind": "table", "id": "5b34e8ee54f9501f", "before": {"house_rules": []}, "after": {"house_rules": ["The loser makes the tea"]}}]');
CREATE TABLE games (
	id VARCHAR NOT NULL, 
	table_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	rules JSON NOT NULL, 
	seats JSON NOT NULL, 
	away JSON NOT NULL, 
	first_dealer VARCHAR, 
	note VARCHAR NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "games" VALUES('1bd5aec340cdbb2b','5b34e8ee54f9501f',1,'2026-12-25 03:26:51.264342','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]',NULL,'',0,0);
CREATE TABLE people (
	id VARCHAR NOT NULL, 
	table_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	entry_mode VARCHAR NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "people" VALUES('bdc1dd2a46f9f9cd','5b34e8ee54f9501f','Ann','text');
INSERT INTO "people" VALUES('52861f4d7a264193','5b34e8ee54f9501f','Bob','keypad');
CREATE TABLE rounds (
	id VARCHAR NOT NULL, 
	game_id VARCHAR NOT NULL, 
	serial INTEGER NOT NULL, 
	dealer VARCHAR NOT NULL, 
	rules JSON NOT NULL, 
	seats JSON NOT NULL, 
	away JSON NOT NULL, 
	entries JSON NOT NULL, 
	adjustments JSON NOT NULL, 
	out VARCHAR, 
	wild INTEGER, 
	overrule JSON NOT NULL, 
	report JSON NOT NULL, 
	posted JSON NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "rounds" VALUES('1bd5aec340cdbb2b-1','1bd5aec340cdbb2b',1,'bdc1dd2a46f9f9cd','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]','{"bdc1dd2a46f9f9cd": {"table": "8H 9H 10H", "hand": "4D"}, "52861f4d7a264193": {"table": "KS KD KC"}}','{}',NULL,NULL,'{}','{"status": "ok", "checked": true, "scores": {"bdc1dd2a46f9f9cd": 23, "52861f4d7a264193": 30}, "outs": ["52861f4d7a264193"], "sums": {"bdc1dd2a46f9f9cd": [["Run", 27, "8H 9H 10H", "", null], ["In hand", -4, "4D", "", null]], "52861f4d7a264193": [["Set", 30, "KC KD KS", "", null]]}, "readings": [], "problems": [], "question": null, "hints": {"bdc1dd2a46f9f9cd": "Ann entered 4 cards but was dealt 13. Is one missing?", "52861f4d7a264193": "Bob entered 3 cards but was dealt 13. Is one missing?"}}','{"status": "ok", "checked": true, "scores": {"bdc1dd2a46f9f9cd": 23, "52861f4d7a264193": 30}, "outs": ["52861f4d7a264193"], "sums": {"bdc1dd2a46f9f9cd": [["Run", 27, "8H 9H 10H", "", null], ["In hand", -4, "4D", "", null]], "52861f4d7a264193": [["Set", 30, "KC KD KS", "", null]]}, "readings": [], "problems": [], "question": null, "hints": {"bdc1dd2a46f9f9cd": "Ann entered 4 cards but was dealt 13. Is one missing?", "52861f4d7a264193": "Bob entered 3 cards but was dealt 13. Is one missing?"}}',0);
INSERT INTO "rounds" VALUES('1bd5aec340cdbb2b-2','1bd5aec340cdbb2b',2,'52861f4d7a264193','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]','{"bdc1dd2a46f9f9cd": {"total": "99"}, "52861f4d7a264193": {"total": "1"}}','{}',NULL,NULL,'{}','{"status": "ok", "checked": false, "scores": {"bdc1dd2a46f9f9cd": 99, "52861f4d7a264193": 1}, "outs": ["bdc1dd2a46f9f9cd", "52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Typed total", 99, "none", "", null]], "52861f4d7a264193": [["Typed total", 1, "none", "", null]]}, "readings": [], "problems": [], "question": null, "hints": {}}','{"status": "ok", "checked": false, "scores": {"bdc1dd2a46f9f9cd": 99, "52861f4d7a264193": 1}, "outs": ["bdc1dd2a46f9f9cd", "52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Typed total", 99, "none", "", null]], "52861f4d7a264193": [["Typed total", 1, "none", "", null]]}, "readings": [], "problems": [], "question": null, "hints": {}}',1);
INSERT INTO "rounds" VALUES('1bd5aec340cdbb2b-3','1bd5aec340cdbb2b',3,'bdc1dd2a46f9f9cd','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]','{"bdc1dd2a46f9f9cd": {"table": "8H 9H 10H 2C", "hand": "4D"}, "52861f4d7a264193": {"table": "KS KD KC"}}','{}',NULL,NULL,'{"reason": "Gran says so", "covers": ["no_place bdc1dd2a46f9f9cd 2C"]}','{"status": "ok", "checked": true, "scores": {"bdc1dd2a46f9f9cd": 25, "52861f4d7a264193": 30}, "outs": ["52861f4d7a264193"], "sums": {"bdc1dd2a46f9f9cd": [["Run", 27, "8H 9H 10H", "", null], ["in no meld", 2, "2C", "", null], ["In hand", -4, "4D", "", null]], "52861f4d7a264193": [["Set", 30, "KC KD KS", "", null]]}, "readings": [], "problems": [["no_place", "Ann\u2019s 2\u2663 fits no meld. Check it, or look for a card that was not entered.", "bdc1dd2a46f9f9cd", "2C"]], "question": null, "hints": {"bdc1dd2a46f9f9cd": "Ann entered 5 cards but was dealt 13. Is one missing?", "52861f4d7a264193": "Bob entered 3 cards but was dealt 13. Is one missing?"}}','{"status": "ok", "checked": true, "scores": {"bdc1dd2a46f9f9cd": 25, "52861f4d7a264193": 30}, "outs": ["52861f4d7a264193"], "sums": {"bdc1dd2a46f9f9cd": [["Run", 27, "8H 9H 10H", "", null], ["in no meld", 2, "2C", "", null], ["In hand", -4, "4D", "", null]], "52861f4d7a264193": [["Set", 30, "KC KD KS", "", null]]}, "readings": [], "problems": [["no_place", "Ann\u2019s 2\u2663 fits no meld. Check it, or look for a card that was not entered.", "bdc1dd2a46f9f9cd", "2C"]], "question": null, "hints": {"bdc1dd2a46f9f9cd": "Ann entered 5 cards but was dealt 13. Is one missing?", "52861f4d7a264193": "Bob entered 3 cards but was dealt 13. Is one missing?"}}',0);
INSERT INTO "rounds" VALUES('1bd5aec340cdbb2b-4','1bd5aec340cdbb2b',4,'52861f4d7a264193','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]','{"bdc1dd2a46f9f9cd": {"total": "40"}, "52861f4d7a264193": {"total": "-5"}}','{"52861f4d7a264193": [[-10, "misdeal"]]}',NULL,NULL,'{}','{"status": "ok", "checked": false, "scores": {"bdc1dd2a46f9f9cd": 40, "52861f4d7a264193": -15}, "outs": ["bdc1dd2a46f9f9cd", "52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Typed total", 40, "none", "", null]], "52861f4d7a264193": [["Typed total", -5, "none", "", null], ["Adjustment", -10, "none", "misdeal", null]]}, "readings": [], "problems": [], "question": null, "hints": {}}','{"status": "ok", "checked": false, "scores": {"bdc1dd2a46f9f9cd": 40, "52861f4d7a264193": -15}, "outs": ["bdc1dd2a46f9f9cd", "52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Typed total", 40, "none", "", null]], "52861f4d7a264193": [["Typed total", -5, "none", "", null], ["Adjustment", -10, "none", "misdeal", null]]}, "readings": [], "problems": [], "question": null, "hints": {}}',0);
INSERT INTO "rounds" VALUES('1bd5aec340cdbb2b-5','1bd5aec340cdbb2b',5,'bdc1dd2a46f9f9cd','{"game": "standard", "houses": ["ace-values"], "options": {"seats": "any", "partners": "no", "packs": "auto", "jokers": "0", "jokers_wild": "yes", "wild_rank": "none", "wild_natural": "no", "special_value": "0", "deal": "auto", "starts": "left_of_dealer", "pips": "face", "low_ace": "5", "high_ace": "15", "set_ace": "15", "hand_ace": "15", "wild_value": "15", "wild_ace": "same", "card_values": "none", "contracts": "none", "ace_runs": "either", "min_run": "3", "set_duplicates": "no", "layoff_needs_meld": "no", "opening": "0", "layoffs_placed": "on_meld", "pile_reach": "any", "top_discard": "must_play", "pickup_for": "meld_or_layoff", "no_throwback": "pile_card", "going_out": "any", "rummy_call": "off", "scoring": "melds", "leftovers": "deduct", "stock_out": "deduct", "out_bonus": "0", "double_fours": "no", "knock_limit": "10", "gin_bonus": "25", "big_gin_bonus": "31", "undercut_bonus": "25", "target": "500", "rounds": "none", "best": "highest", "winner": "highest", "closing_bonus": "0"}}','["bdc1dd2a46f9f9cd", "52861f4d7a264193"]','[]','{"bdc1dd2a46f9f9cd": {"table": "4S 5S 6S", "hand": "AC"}}','{}',NULL,NULL,'{}','{"status": "incomplete", "checked": false, "scores": {}, "outs": ["52861f4d7a264193", ""], "sums": {"bdc1dd2a46f9f9cd": [["Run", 15, "4S 5S 6S", "", null], ["In hand", -15, "AC", "An ace left in hand is worth 15.", null]]}, "readings": [], "problems": [["not_entered", "Bob has not entered yet.", "52861f4d7a264193", "none"]], "question": null, "hints": {"bdc1dd2a46f9f9cd": "Ann entered 4 cards but was dealt 13. Is one missing?"}}','{}',0);
CREATE TABLE secrets (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('owner','EzFfrPt5IMTFiYNcTs5N5w');
CREATE TABLE tables (
	id VARCHAR NOT NULL, 
	play_token VARCHAR NOT NULL, 
	watch_token VARCHAR NOT NULL, 
	host_key VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	links_version INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	house_rules JSON NOT NULL, 
	ruling JSON NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (play_token), 
	UNIQUE (watch_token)
);
INSERT INTO "tables" VALUES('5b34e8ee54f9501f','wiqaASBjR090ju5P9mYH4g','qRQP3aHfuMUdEGnamh-7WA','0ObuLRb7EPeXvjHHfihAxg',5,0,'2026-12-25 03:26:51.258454','["The loser makes the tea"]','{}');
CREATE INDEX ix_people_table_id ON people (table_id);
CREATE INDEX ix_games_table_id ON games (table_id);
CREATE INDEX ix_rounds_game_id ON rounds (game_id);
COMMIT;
