BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE bands (
	leaderboard TEXT NOT NULL, 
	width INTEGER NOT NULL, 
	band BIGINT NOT NULL, 
	players INTEGER NOT NULL, 
	PRIMARY KEY (leaderboard, width, band)
)
 WITHOUT ROWID

;
CREATE TABLE bans (
	player TEXT NOT NULL, 
	nickname TEXT NOT NULL, 
	PRIMARY KEY (player)
);
CREATE TABLE days (
	day DATE NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (day)
);
CREATE TABLE entries (
	player TEXT NOT NULL, 
	leaderboard TEXT NOT NULL, 
	"match" TEXT NOT NULL, 
	score BIGINT NOT NULL, 
	ended DOUBLE NOT NULL, 
	PRIMARY KEY (player, leaderboard)
);
CREATE TABLE events (
	"match" TEXT NOT NULL, 
	serial INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	PRIMARY KEY ("match", serial)
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES('c1597075b7aac462',1,'[["Opened","room","3x3",64,0.1,60,1894190400.155767],["Joined","3f35ea6087c949de3ec9fa840f814a296eb0c2fdc598f928af786ceaa6032169"],["Chose",0,false]]');
INSERT INTO "events" VALUES('c1597075b7aac462',2,'[["Joined","3bce306ade8a8470327fd7558ff5cd280ff31c7cd529e1f74f11a1799821e600"]]');
INSERT INTO "events" VALUES('c1597075b7aac462',3,'[["Joined","392af3710cce29d47b3ee24f990c62b5d7143e1561dde9d0c2a25abf53e4c6bf"]]');
INSERT INTO "events" VALUES('c1597075b7aac462',4,'[["Joined","26cbb84756d974e86dab93f1f4c22b8948549afeec45df588352934ba56ac388"]]');
INSERT INTO "events" VALUES('c1597075b7aac462',5,'[["Joined","77e9a36acb8700c0156480389e65837431801f2d9afa291e65a19053dee1b540"]]');
INSERT INTO "events" VALUES('c1597075b7aac462',6,'[["Started","0,0,0/0,4,0/2,0,0",["","fdaf34021d0a20627ac5d87d91b321961f19c04cd0780f08a86717fc031dc5a6","fdaf34021d0a20627ac5d87d91b321961f19c04cd0780f08a86717fc031dc5a6","fdaf34021d0a20627ac5d87d91b321961f19c04cd0780f08a86717fc031dc5a6","fdaf34021d0a20627ac5d87d91b321961f19c04cd0780f08a86717fc031dc5a6"],1893585603.479767,1893585663.479767]]');
INSERT INTO "events" VALUES('c1597075b7aac462',7,'[["Moved",1,"down",8,2],["Moved",1,"right",null,null],["Moved",1,"up",8,2],["Moved",1,"left",5,2],["Moved",1,"down",2,2],["Moved",1,"right",0,2],["Moved",1,"up",7,2],["Moved",1,"left",8,2],["Moved",1,"down",1,2],["Moved",1,"right",3,2],["Moved",1,"up",3,2],["Moved",1,"left",6,4]]');
INSERT INTO "events" VALUES('c1597075b7aac462',8,'[["Moved",2,"down",8,2],["Moved",2,"right",null,null],["Moved",2,"up",8,2],["Moved",2,"left",5,2],["Moved",2,"down",2,2],["Moved",2,"right",0,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',9,'[["Moved",3,"down",8,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',10,'[["Moved",3,"right",null,null],["Moved",3,"up",8,2],["Moved",3,"left",5,2],["Moved",3,"down",2,2],["Moved",3,"right",0,2],["Moved",3,"up",7,2],["Moved",3,"left",8,2],["Moved",3,"down",1,2],["Moved",3,"right",3,2],["Moved",3,"up",3,2],["Moved",3,"left",6,4],["Moved",3,"down",1,2],["Moved",3,"right",3,2],["Moved",3,"up",3,2],["Moved",3,"left",5,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',11,'[["Moved",4,"down",8,2],["Moved",4,"right",null,null],["Moved",4,"up",8,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',12,'[["Ended",3,"stopped",1893585603.5322363]]');
INSERT INTO "events" VALUES('c1597075b7aac462',13,'[["Started","0,2,0/0,0,0/2,0,0",["","c331989e86eb5961ee14983d55bb90658261bd9b9ab76ecc4e1d02662803f10e","c331989e86eb5961ee14983d55bb90658261bd9b9ab76ecc4e1d02662803f10e","c331989e86eb5961ee14983d55bb90658261bd9b9ab76ecc4e1d02662803f10e","c331989e86eb5961ee14983d55bb90658261bd9b9ab76ecc4e1d02662803f10e"],1893585606.5433002,1893585666.5433002]]');
INSERT INTO "events" VALUES('c1597075b7aac462',14,'[["Moved",1,"down",2,2],["Moved",1,"right",5,2],["Moved",1,"up",1,2],["Moved",1,"left",7,2],["Moved",1,"down",0,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',15,'[["Moved",2,"down",2,2],["Moved",2,"right",5,2],["Moved",2,"up",1,2],["Moved",2,"left",7,2],["Moved",2,"down",0,2],["Moved",2,"right",6,2],["Moved",2,"up",3,2],["Moved",2,"left",8,2],["Moved",2,"down",1,2],["Moved",2,"right",3,2],["Moved",2,"up",8,4],["Moved",2,"left",7,4],["Moved",2,"down",2,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',16,'[["Moved",2,"right",0,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',17,'[["Moved",3,"down",2,2],["Moved",3,"right",5,2],["Moved",3,"up",1,2],["Moved",3,"left",7,2],["Moved",3,"down",0,2],["Moved",3,"right",6,2],["Moved",3,"up",3,2],["Moved",3,"left",8,2],["Moved",3,"down",1,2]]');
INSERT INTO "events" VALUES('c1597075b7aac462',18,'[["Ended",2,"stopped",1893585606.5998104]]');
INSERT INTO "events" VALUES('c1597075b7aac462',19,'[["Removed",3,true]]');
INSERT INTO "events" VALUES('d422328a45a4168e',1,'[["Opened","room","4x4",512,0.1,180,1894190406.7234714],["Joined","c5243b24d4ebe0f52e1f4440efc1990af298487a5ff3fbc03e95843784f5f6de"],["Chose",0,false]]');
INSERT INTO "events" VALUES('d422328a45a4168e',2,'[["Joined","3bce306ade8a8470327fd7558ff5cd280ff31c7cd529e1f74f11a1799821e600"]]');
INSERT INTO "events" VALUES('d422328a45a4168e',3,'[["Removed",0,true]]');
CREATE TABLE matches (
	id TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	day DATE NOT NULL, 
	address TEXT, 
	due DOUBLE, 
	ended DOUBLE, 
	score BIGINT, 
	top_tile BIGINT, 
	posted BOOLEAN NOT NULL, guest TEXT, code TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES('c1597075b7aac462','room','3f35ea6087c949de3ec9fa840f814a296eb0c2fdc598f928af786ceaa6032169','2030-01-02','12ca17b49af22894',1.89419040659981036192e+09,NULL,NULL,NULL,0,NULL,'263061');
INSERT INTO "matches" VALUES('d422328a45a4168e','room','c5243b24d4ebe0f52e1f4440efc1990af298487a5ff3fbc03e95843784f5f6de','2030-01-02','12ca17b49af22894',1.89419040672347140314e+09,NULL,NULL,NULL,0,NULL,'790570');
CREATE TABLE nicknames (
	player TEXT NOT NULL, 
	nickname TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "nicknames" VALUES('3bce306ade8a8470327fd7558ff5cd280ff31c7cd529e1f74f11a1799821e600','Ann');
INSERT INTO "nicknames" VALUES('392af3710cce29d47b3ee24f990c62b5d7143e1561dde9d0c2a25abf53e4c6bf','李雷');
INSERT INTO "nicknames" VALUES('26cbb84756d974e86dab93f1f4c22b8948549afeec45df588352934ba56ac388','Rude');
INSERT INTO "nicknames" VALUES('77e9a36acb8700c0156480389e65837431801f2d9afa291e65a19053dee1b540','李雷');
CREATE TABLE transfers (
	player TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	sealed_token TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	claimed_by TEXT, 
	PRIMARY KEY (player)
);
CREATE INDEX matches_by_owner ON matches (owner, mode, day);
CREATE INDEX matches_by_address ON matches (address);
CREATE INDEX matches_by_due ON matches (due);
CREATE INDEX matches_by_end ON matches (mode, ended);
CREATE INDEX entries_by_match ON entries ("match");
CREATE INDEX entries_by_score ON entries (leaderboard, score DESC, ended);
CREATE INDEX matches_by_guest ON matches (guest);
CREATE UNIQUE INDEX matches_by_code ON matches (code);
CREATE INDEX transfers_by_digest ON transfers (digest);
CREATE INDEX transfers_by_expiry ON transfers (expires);
COMMIT;
