BEGIN TRANSACTION;
CREATE TABLE deliveries (
	destination TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	PRIMARY KEY (destination)
);
CREATE TABLE details (
	number INTEGER NOT NULL, 
	document TEXT NOT NULL, 
	trace BLOB NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "details" VALUES(1,'{"format":1,"serial":"OLD-1","product":"oceanbattle","variant":"","kind":"production","operator":"李","lot":"L1","station":"vm","slot":"1","plan":"plan 1 (0daf9c4d)","id":"5afb4f0d-9b0f-4cdb-8e78-1181fe2883de","outcome":"PASS","started":"2026-12-25T09:44:34.126228+00:00","seconds":0.005457716000137225,"firmware":"","finished":"2026-12-25T09:44:34.137859+00:00","rig":"0.1.0","trouble":"","failures":[],"unsensed":[],"instruments":[],"steps":[{"name":"gap","outcome":"PASS","tries":[{"ended":"PASS","message":"","seconds":0.00323097799991956,"failures":[],"measurements":[{"name":"gap","verdict":"PASS","value":5.25,"low":4.0,"high":6.0,"unit":"mm","part":"case"},{"name":"maker","verdict":"PASS","text":"深圳"}]}]}]}',X'');
INSERT INTO "details" VALUES(2,'{"format":1,"serial":"OLD-2","product":"oceanbattle","variant":"","kind":"production","operator":"李","lot":"L1","station":"vm","slot":"1","plan":"plan 1 (0daf9c4d)","id":"73da6da7-71b2-472a-8133-40a4bef98752","outcome":"FAIL","started":"2026-12-25T09:44:35.355148+00:00","seconds":0.00699239799996576,"firmware":"","finished":"2026-12-25T09:44:35.367689+00:00","rig":"0.1.0","trouble":"","failures":[{"part":"case","message":"gap was 9.5 mm, expected 4 to 6","key":""}],"unsensed":[],"instruments":[],"steps":[{"name":"gap","outcome":"FAIL","tries":[{"ended":"PASS","message":"","seconds":0.0035415390000252955,"failures":[],"measurements":[{"name":"gap","verdict":"FAIL","value":9.5,"low":4.0,"high":6.0,"unit":"mm","part":"case"},{"name":"maker","verdict":"PASS","text":"深圳"}]}]}]}',X'');
CREATE TABLE failures (
	number INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (number, position)
);
INSERT INTO "failures" VALUES(2,0,'case','');
CREATE TABLE layouts (
	layout TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	PRIMARY KEY (layout, position)
);
INSERT INTO "layouts" VALUES('afab87021e668e7fc200c5a3',0,'gap','mm');
CREATE TABLE readings (
	number INTEGER NOT NULL, 
	layout TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "readings" VALUES(1,'afab87021e668e7fc200c5a3',X'000000000000154000000000000010400000000000001840');
INSERT INTO "readings" VALUES(2,'afab87021e668e7fc200c5a3',X'000000000000234000000000000010400000000000001840');
CREATE TABLE records (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	serial TEXT NOT NULL, 
	product TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	operator TEXT NOT NULL, 
	lot TEXT NOT NULL, 
	station TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	firmware TEXT NOT NULL, 
	started DATETIME NOT NULL, 
	seconds DOUBLE NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "records" VALUES(1,'5afb4f0d-9b0f-4cdb-8e78-1181fe2883de','OLD-1','oceanbattle','','production','PASS','李','L1','vm','1','plan 1 (0daf9c4d)','','2026-12-25 09:44:34.126228',5.45771600013722490984e-03);
INSERT INTO "records" VALUES(2,'73da6da7-71b2-472a-8133-40a4bef98752','OLD-2','oceanbattle','','production','FAIL','李','L1','vm','1','plan 1 (0daf9c4d)','','2026-12-25 09:44:35.355148',0.00699239799996576);
CREATE TABLE rig_schema (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT rig_schema_pkc PRIMARY KEY (version_num)
);
INSERT INTO "rig_schema" VALUES('0001');
CREATE TABLE runs (
	id TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE UNIQUE INDEX records_by_id ON records (id);
CREATE INDEX records_by_time ON records (started, number);
CREATE INDEX records_by_unit ON records (serial, product, kind, started, number, outcome);
CREATE TRIGGER records_update BEFORE update ON records  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER records_delete BEFORE delete ON records  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER records_insert BEFORE insert ON records WHEN EXISTS (SELECT 1 FROM records WHERE number = NEW.number OR id = NEW.id) BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER details_update BEFORE update ON details  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER details_delete BEFORE delete ON details  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER details_insert BEFORE insert ON details WHEN EXISTS (SELECT 1 FROM records WHERE number = NEW.number) BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER failures_update BEFORE update ON failures  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER failures_delete BEFORE delete ON failures  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER failures_insert BEFORE insert ON failures WHEN EXISTS (SELECT 1 FROM records WHERE number = NEW.number) BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER readings_update BEFORE update ON readings  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER readings_delete BEFORE delete ON readings  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER readings_insert BEFORE insert ON readings WHEN EXISTS (SELECT 1 FROM records WHERE number = NEW.number) BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER layouts_update BEFORE update ON layouts  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER layouts_delete BEFORE delete ON layouts  BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
CREATE TRIGGER layouts_insert BEFORE insert ON layouts WHEN EXISTS (SELECT 1 FROM layouts WHERE layout = NEW.layout AND position = NEW.position) BEGIN SELECT RAISE(ABORT, 'a stored record is never changed'); END;
COMMIT;
