-- A database as the first release wrote it. Never edit it: later releases must still open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bests (
	visitor VARCHAR(64) NOT NULL,
	category VARCHAR(200) NOT NULL,
	score INTEGER NOT NULL,
	PRIMARY KEY (visitor, category)
);
CREATE TABLE dailies (
	visitor VARCHAR(64) NOT NULL,
	deal VARCHAR(40) NOT NULL,
	PRIMARY KEY (visitor, deal)
);
INSERT INTO "dailies" VALUES('a1d08dd4e197e6f287dacddf3f0f8636a0727471298046b5d0aadedd96469fbb','duet 2026-12-25');
CREATE TABLE listings (
	table_id VARCHAR(20) NOT NULL,
	visitor VARCHAR(64) NOT NULL,
	updated DOUBLE NOT NULL,
	sealed_a TEXT,
	sealed_b TEXT,
	PRIMARY KEY (table_id, visitor)
);
INSERT INTO "listings" VALUES('24a576258aab4fb59ca8','a1d08dd4e197e6f287dacddf3f0f8636a0727471298046b5d0aadedd96469fbb',1.79817229804858183866e+09,'7ec1785819d54084fb964a4b65382619c2f372756a3b58b545577aa5b722bb5efcff1fa0',NULL);
INSERT INTO "listings" VALUES('99b38df76c4d75ca9f07','a1d08dd4e197e6f287dacddf3f0f8636a0727471298046b5d0aadedd96469fbb',1.79817229809087038043e+09,'ab0afb04d9bb97547ae4c80dbc543dd0523a90974fb84a06b4e6aa683a94d5a23893bd88','f1b0346c2d0c2f46b5b7c1f817a0f0f5c51e3dae42b582971090932aa4b523a0c4560334');
CREATE TABLE preferences (
	visitor VARCHAR(64) NOT NULL,
	name VARCHAR(64) NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (visitor, name)
);
INSERT INTO "preferences" VALUES('a1d08dd4e197e6f287dacddf3f0f8636a0727471298046b5d0aadedd96469fbb','theme','"dark"');
CREATE TABLE tables (
	id VARCHAR(20) NOT NULL,
	version INTEGER NOT NULL,
	updated DOUBLE NOT NULL,
	bot_due DOUBLE,
	finished BOOLEAN NOT NULL,
	summary TEXT NOT NULL,
	document TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('24a576258aab4fb59ca8',4,1.79817229804858183866e+09,1.79817229804845666882e+09,0,'{"game":"apples","options":{"dog":true,"long":false,"rotten":false},"partner":"easy","names":{"A":null,"B":null},"result":null,"moves":3,"assisted":false,"waiting":false,"awaited":["B"]}','{"id":"24a576258aab4fb59ca8","record":{"format":"foxapple","version":1,"game":"apples","start":"g2,r3,r1,r3,g1/r2,r1,g3,r5,r5/r1,g1,g3,g1,g5/r3,g2,P,g3,r5/r2,r5,g5,g5,g5 0,0 0,0 B ?","moves":["@b4","c2","@b2"]},"options":{"dog":true,"long":false,"rotten":false},"partner":"easy","host":"A","tokens":{"A":"1826f2681cf58226e5fd0976c741032c125538f451dc6d7ef217e978c42af106"},"bot_seed":8993145606875489,"invite":null,"version":4,"since":{"A":4,"B":4},"deal":"random","deal_for":"A","date":null,"seed":3,"pause":false,"ready":["B"],"open_tricks":false,"coached":["A"],"offer":null,"series":{"points":5,"games":null,"duplicate":false,"number":1,"score_a":0,"score_b":0},"next":null}');
INSERT INTO "tables" VALUES('99b38df76c4d75ca9f07',8,1.79817229809087038043e+09,NULL,0,'{"game":"duet","options":{"rules":"full","level":1},"partner":"friend","names":{"A":"\u041e\u043b\u044f","B":null},"result":null,"moves":5,"assisted":true,"waiting":false,"awaited":["A"]}','{"id":"99b38df76c4d75ca9f07","record":{"format":"foxapple","version":1,"game":"duet","options":{"rules":"full","level":1},"first":"A","deals":[["S6","R1","S5","S7","R6","S9","R7","D2","R8","S2","D10","S1","R2","D6","D1","R3","D9","D7","S10","R5","D4","D5","S8","R9","S4","D3","S3","R10","R4","D8"],["S6","S1","S4","R6","R9","D4","S5","D5","R4","D2","D6","S9","D8","D3","R5","D10","R2","S10","R10","S2","R1","S7","R8","S8","R7","D9","S3","D7","D1","R3"],["D8","S7","D6","R9","D4","R7","R4","D7","R1","S3","R6","D10","S1","D1","D3","S4","R8","D2","S2","S9","R5","D5","S10","R3","S8","S6","S5","D9","R2","R10"]],"moves":["A D10","B D1","A move -3","A S9","B D6"],"assisted":true,"names":{"A":"\u041e\u043b\u044f"}},"options":{"rules":"full","level":1},"partner":"friend","host":"A","tokens":{"A":"1a7bebeb07eed8b790af0c68b09e55f81806632ee8cd5b14e7561dcb3d93bbaa","B":"ef06644345d4f30ec99b38b146c81decfeba25757faf13474549af46663ca487"},"bot_seed":7486990577412418,"invite":null,"version":8,"since":{"A":7,"B":7},"deal":"daily","deal_for":"A","date":"2026-12-25","seed":null,"pause":false,"ready":[],"open_tricks":false,"coached":[],"offer":{"kind":"undo","by":"A","same_deal":false,"seats":[]},"series":null,"next":null}');
CREATE INDEX tables_by_updated ON tables (updated, version, id);
CREATE INDEX tables_by_bot_due ON tables (bot_due);
CREATE INDEX listings_by_visitor ON listings (visitor, updated);
COMMIT;
