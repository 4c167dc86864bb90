BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE changes (
	table_id VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	operation VARCHAR NOT NULL, 
	change VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (table_id, version), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "changes" VALUES('98e15d3d650866c4',1,'3619016963a0b704','{"version":1,"at":"2026-12-25T19:48:10.218476Z","actor":"host","deed":{"kind":"started","people":["f1f9cb6e39ece287","5a55b14c285649b6"],"text":"standard"}}','2026-12-25 19:48:10.218476');
INSERT INTO "changes" VALUES('98e15d3d650866c4',2,'3b2cf58ac0b9e2dc','{"version":2,"at":"2026-12-25T19:48:10.346786Z","actor":"","deed":{"kind":"deleted_round","round":2},"edits":{"games":{"b8040a7a0840b452":{"rounds":{"b8040a7a0840b452-2":{"before":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"total":"99"},"5a55b14c285649b6":{"total":"1"}},"dealer":"5a55b14c285649b6"},"posted":{"status":"ok","scores":{"f1f9cb6e39ece287":99,"5a55b14c285649b6":1},"sums":{"f1f9cb6e39ece287":[{"label":{"code":"total"},"points":99}],"5a55b14c285649b6":[{"label":{"code":"total"},"points":1}]},"outs":["f1f9cb6e39ece287","5a55b14c285649b6",""]}}}}}}}','2026-12-25 19:48:10.346786');
INSERT INTO "changes" VALUES('98e15d3d650866c4',3,'9515740cb97b5c93','{"version":3,"at":"2026-12-25T19:48:10.594951Z","actor":"program","deed":{"kind":"entered","round":2},"edits":{"games":{"b8040a7a0840b452":{"rounds":{"b8040a7a0840b452-3":{"before":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"dealer":"5a55b14c285649b6"},"after":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"table":"8H 9H 10H 2C","hand":"4D"},"5a55b14c285649b6":{"table":"KS KD KC"}},"overrule":"Gran says so","dealer":"5a55b14c285649b6"}}}}}}}','2026-12-25 19:48:10.594951');
INSERT INTO "changes" VALUES('98e15d3d650866c4',4,'b845a20a3556eb41','{"version":4,"at":"2026-12-25T19:48:10.642070Z","actor":"program","deed":{"kind":"entered","round":3},"edits":{"games":{"b8040a7a0840b452":{"rounds":{"b8040a7a0840b452-4":{"before":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"dealer":"f1f9cb6e39ece287"},"after":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"total":"40"},"5a55b14c285649b6":{"total":"-5"}},"adjustments":{"5a55b14c285649b6":[{"points":-10,"reason":"misdeal"}]},"dealer":"f1f9cb6e39ece287"}}}}}}}','2026-12-25 19:48:10.642070');
INSERT INTO "changes" VALUES('98e15d3d650866c4',5,'0d7edb2d8214c26d','{"version":5,"at":"2026-12-25T19:48:10.696288Z","actor":"program","deed":{"kind":"entered","round":1},"edits":{"games":{"b8040a7a0840b452":{"rounds":{"b8040a7a0840b452-1":{"before":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"table":"8H 9H 10H","hand":"4D"},"5a55b14c285649b6":{"table":"KS KD KC"}},"dealer":"f1f9cb6e39ece287"},"after":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"table":"8H 9H 10H 2C","hand":"4D"},"5a55b14c285649b6":{"table":"KS KD KC"}},"dealer":"f1f9cb6e39ece287"},"posted":{"status":"ok","checked":true,"scores":{"f1f9cb6e39ece287":23,"5a55b14c285649b6":30},"sums":{"f1f9cb6e39ece287":[{"label":{"code":"run"},"points":27,"cards":"8H 9H 10H"},{"label":{"code":"in_hand"},"points":-4,"cards":"4D"}],"5a55b14c285649b6":[{"label":{"code":"set"},"points":30,"cards":"KC KD KS"}]},"outs":["5a55b14c285649b6"],"hints":{"f1f9cb6e39ece287":{"code":"few_cards","number":4,"limit":13},"5a55b14c285649b6":{"code":"few_cards","number":3,"limit":13}}}}}}}}}','2026-12-25 19:48:10.696288');
INSERT INTO "changes" VALUES('98e15d3d650866c4',6,'8ff05f7b94909a65','{"version":6,"at":"2026-12-25T19:48:10.774380Z","actor":"","deed":{"kind":"joined","people":["852363ff19d104cd"],"round":4,"number":20},"edits":{"games":{"b8040a7a0840b452":{"before":{"id":"b8040a7a0840b452","date":"2026-12-25T19:48:10.218151Z","rules":{"game":"standard","houses":[],"options":{}},"seats":["f1f9cb6e39ece287","5a55b14c285649b6"],"last_deleted":2},"after":{"id":"b8040a7a0840b452","date":"2026-12-25T19:48:10.218151Z","rules":{"game":"standard","houses":[],"options":{}},"seats":["f1f9cb6e39ece287","5a55b14c285649b6","852363ff19d104cd"],"starts":{"852363ff19d104cd":20},"last_deleted":2}}}}}','2026-12-25 19:48:10.774380');
INSERT INTO "changes" VALUES('98e15d3d650866c4',7,'981b17fc126a44a5','{"version":7,"at":"2026-12-25T19:48:10.853543Z","actor":"","deed":{"kind":"wrote_rule","text":"The loser makes the tea"},"edits":{"after":{"house_rules":["The loser makes the tea"]}}}','2026-12-25 19:48:10.853543');
INSERT INTO "changes" VALUES('98e15d3d650866c4',8,'b9e8c791dee1ce4d','{"version":8,"at":"2026-12-25T19:48:10.980407Z","actor":"program","deed":{"kind":"entered","round":4},"edits":{"games":{"b8040a7a0840b452":{"rounds":{"b8040a7a0840b452-5":{"before":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6","852363ff19d104cd"],"dealer":"5a55b14c285649b6"},"after":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6","852363ff19d104cd"],"entries":{"f1f9cb6e39ece287":{"table":"2S 3S 4S","hand":"9C"}},"dealer":"5a55b14c285649b6"}}}}}}}','2026-12-25 19:48:10.980407');
CREATE TABLE games (
	table_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	place INTEGER NOT NULL, 
	deleted BOOLEAN NOT NULL, 
	date DATETIME, 
	entries INTEGER NOT NULL, 
	year INTEGER NOT NULL, 
	best INTEGER NOT NULL, 
	worst INTEGER NOT NULL, 
	comeback BIGINT NOT NULL, 
	kind VARCHAR NOT NULL, 
	people VARCHAR NOT NULL, 
	winners VARCHAR NOT NULL, 
	finish VARCHAR NOT NULL, 
	forms VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	outcome VARCHAR NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "games" VALUES('98e15d3d650866c4','b8040a7a0840b452',1,0,'2026-12-25 19:48:10.218151',7,2026,40,-5,0,'standard.melds.none.no.highest','5a55b14c285649b6 f1f9cb6e39ece287','','f1f9cb6e39ece287>5a55b14c285649b6>','3,55,30,-5,3,88,40,23','{"id":"b8040a7a0840b452","date":"2026-12-25T19:48:10.218151Z","rules":{"game":"standard","houses":[],"options":{}},"seats":["f1f9cb6e39ece287","5a55b14c285649b6","852363ff19d104cd"],"starts":{"852363ff19d104cd":20},"last_deleted":2}','{"id":"b8040a7a0840b452","date":"2026-12-25T19:48:10.218151Z","rules":{"game":"standard","houses":[],"options":{}},"standings":[{"side":["f1f9cb6e39ece287"],"total":88},{"side":["5a55b14c285649b6"],"total":45},{"side":["852363ff19d104cd"],"total":20}],"forms":{"f1f9cb6e39ece287":{"rounds":3,"points":88,"best":{"points":40,"round":3},"worst":{"points":23,"round":1}},"5a55b14c285649b6":{"rounds":3,"points":55,"best":{"points":30,"round":1},"worst":{"points":-5,"round":3}}},"rounds":3,"entries":7}');
CREATE TABLE old_links (
	token VARCHAR NOT NULL, 
	table_id VARCHAR NOT NULL, 
	PRIMARY KEY (token), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE recalls (
	table_id VARCHAR NOT NULL, 
	operation VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (table_id, operation), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE rounds (
	table_id VARCHAR NOT NULL, 
	game_id VARCHAR NOT NULL, 
	scored VARCHAR NOT NULL, 
	serial INTEGER NOT NULL, 
	PRIMARY KEY (table_id, game_id, serial), 
	FOREIGN KEY(table_id, game_id) REFERENCES games (table_id, id)
);
INSERT INTO "rounds" VALUES('98e15d3d650866c4','b8040a7a0840b452','{"id":"b8040a7a0840b452-3","round":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"table":"8H 9H 10H 2C","hand":"4D"},"5a55b14c285649b6":{"table":"KS KD KC"}},"overrule":"Gran says so","dealer":"5a55b14c285649b6"},"verdict":{"status":"ok","checked":true,"scores":{"f1f9cb6e39ece287":25,"5a55b14c285649b6":30},"sums":{"f1f9cb6e39ece287":[{"label":{"code":"run"},"points":27,"cards":"8H 9H 10H"},{"label":{"code":"homeless"},"points":2,"cards":"2C"},{"label":{"code":"in_hand"},"points":-4,"cards":"4D"}],"5a55b14c285649b6":[{"label":{"code":"set"},"points":30,"cards":"KC KD KS"}]},"problems":[{"code":"no_place","player":"f1f9cb6e39ece287","cards":"2C","why":{"code":"check_cards"}}],"outs":["5a55b14c285649b6"],"hints":{"f1f9cb6e39ece287":{"code":"few_cards","number":5,"limit":13},"5a55b14c285649b6":{"code":"few_cards","number":3,"limit":13}}}}',3);
INSERT INTO "rounds" VALUES('98e15d3d650866c4','b8040a7a0840b452','{"id":"b8040a7a0840b452-4","round":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"total":"40"},"5a55b14c285649b6":{"total":"-5"}},"adjustments":{"5a55b14c285649b6":[{"points":-10,"reason":"misdeal"}]},"dealer":"f1f9cb6e39ece287"},"verdict":{"status":"ok","scores":{"f1f9cb6e39ece287":40,"5a55b14c285649b6":-15},"sums":{"f1f9cb6e39ece287":[{"label":{"code":"total"},"points":40}],"5a55b14c285649b6":[{"label":{"code":"total"},"points":-5},{"label":{"code":"adjustment"},"points":-10,"notes":[{"code":"text","text":"misdeal"}]}]},"outs":["f1f9cb6e39ece287","5a55b14c285649b6",""]}}',4);
INSERT INTO "rounds" VALUES('98e15d3d650866c4','b8040a7a0840b452','{"id":"b8040a7a0840b452-1","round":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6"],"entries":{"f1f9cb6e39ece287":{"table":"8H 9H 10H 2C","hand":"4D"},"5a55b14c285649b6":{"table":"KS KD KC"}},"dealer":"f1f9cb6e39ece287"},"verdict":{"status":"illegal","checked":true,"sums":{"f1f9cb6e39ece287":[{"label":{"code":"run"},"points":27,"cards":"8H 9H 10H"},{"label":{"code":"homeless"},"points":2,"cards":"2C"},{"label":{"code":"in_hand"},"points":-4,"cards":"4D"}],"5a55b14c285649b6":[{"label":{"code":"set"},"points":30,"cards":"KC KD KS"}]},"problems":[{"code":"no_place","player":"f1f9cb6e39ece287","cards":"2C","why":{"code":"check_cards"}}],"outs":["5a55b14c285649b6"],"hints":{"f1f9cb6e39ece287":{"code":"few_cards","number":5,"limit":13},"5a55b14c285649b6":{"code":"few_cards","number":3,"limit":13}}},"kept":{"status":"ok","checked":true,"scores":{"f1f9cb6e39ece287":23,"5a55b14c285649b6":30},"sums":{"f1f9cb6e39ece287":[{"label":{"code":"run"},"points":27,"cards":"8H 9H 10H"},{"label":{"code":"in_hand"},"points":-4,"cards":"4D"}],"5a55b14c285649b6":[{"label":{"code":"set"},"points":30,"cards":"KC KD KS"}]},"outs":["5a55b14c285649b6"],"hints":{"f1f9cb6e39ece287":{"code":"few_cards","number":4,"limit":13},"5a55b14c285649b6":{"code":"few_cards","number":3,"limit":13}}}}',1);
INSERT INTO "rounds" VALUES('98e15d3d650866c4','b8040a7a0840b452','{"id":"b8040a7a0840b452-5","round":{"rules":{"game":"standard","houses":[],"options":{}},"players":["f1f9cb6e39ece287","5a55b14c285649b6","852363ff19d104cd"],"entries":{"f1f9cb6e39ece287":{"table":"2S 3S 4S","hand":"9C"}},"dealer":"5a55b14c285649b6"},"verdict":{"status":"incomplete","sums":{"f1f9cb6e39ece287":[{"label":{"code":"run"},"points":9,"cards":"2S 3S 4S"},{"label":{"code":"in_hand"},"points":-9,"cards":"9C"}]},"problems":[{"code":"not_entered","player":"5a55b14c285649b6"},{"code":"not_entered","player":"852363ff19d104cd"}],"outs":["5a55b14c285649b6","852363ff19d104cd",""],"hints":{"f1f9cb6e39ece287":{"code":"few_cards","number":4,"limit":7}}}}',5);
CREATE TABLE secrets (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('owner','VlWQqVk_XZ8TWsSWL05oFw');
CREATE TABLE tables (
	id VARCHAR NOT NULL, 
	play_token VARCHAR NOT NULL, 
	watch_token VARCHAR NOT NULL, 
	host_key VARCHAR NOT NULL, 
	details VARCHAR NOT NULL, 
	version INTEGER NOT NULL, 
	links_version INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	operation VARCHAR, 
	PRIMARY KEY (id), 
	UNIQUE (play_token), 
	UNIQUE (watch_token)
);
INSERT INTO "tables" VALUES('98e15d3d650866c4','FtCkrpf903juBcUxxkmhdA','0MYIMAYfVnOcT2fXMThoYw','C3vTMkFY37QlRM1qUup6_A','{"names":{"f1f9cb6e39ece287":"Ann","5a55b14c285649b6":"Bob","852363ff19d104cd":"Zoë"},"house_rules":["The loser makes the tea"]}',8,0,'2026-12-25 19:48:10.218513','3e335604099833aa');
CREATE UNIQUE INDEX ix_tables_operation ON tables (operation);
CREATE INDEX ix_old_links_table_id ON old_links (table_id);
CREATE INDEX ix_games_winners ON games (table_id, deleted, winners, id);
CREATE INDEX ix_games_place ON games (table_id, place);
CREATE UNIQUE INDEX ix_changes_operation ON changes (table_id, operation);
COMMIT;
