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
INSERT INTO "bands" VALUES('4x4',1,60,1);
INSERT INTO "bands" VALUES('4x4',1024,0,1);
INSERT INTO "bands" VALUES('4x4/2030-01-02',1,60,1);
INSERT INTO "bands" VALUES('4x4/2030-01-02',1024,0,1);
INSERT INTO "bands" VALUES('4x4/2030-W01',1,60,1);
INSERT INTO "bands" VALUES('4x4/2030-W01',1024,0,1);
CREATE TABLE bans (
	player TEXT NOT NULL, 
	nickname TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "bans" VALUES('cfcedc5297bf0cbe9938ac6ec6003ecb12edb18f23c9fcaf00b76db35e9e8f8b','Spam');
CREATE TABLE days (
	day DATE NOT NULL, 
	secret TEXT NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "days" VALUES('2030-01-02','a5cf2827decd081a289a8a901e660f5c2d70fbda0b696fa6b496ce78e8d27a75');
CREATE TABLE entries (
	player TEXT NOT NULL, 
	leaderboard TEXT NOT NULL, 
	"match" TEXT NOT NULL, 
	score BIGINT NOT NULL, 
	ended DOUBLE NOT NULL, 
	PRIMARY KEY (player, leaderboard)
);
INSERT INTO "entries" VALUES('360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','4x4/2030-01-02','c192ac709f69a214',60,1.89358560067835783955e+09);
INSERT INTO "entries" VALUES('360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','4x4/2030-W01','c192ac709f69a214',60,1.89358560067835783955e+09);
INSERT INTO "entries" VALUES('360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','4x4','c192ac709f69a214',60,1.89358560067835783955e+09);
CREATE TABLE events (
	"match" TEXT NOT NULL, 
	serial INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	PRIMARY KEY ("match", serial)
)
 WITHOUT ROWID

;
INSERT INTO "events" VALUES('0f9c0e307fcdd672',1,'[["Opened","ranked","5x5",2048,0.1,null,null],["Joined","360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9"],["Started","0,0,0,0,0/0,0,0,0,0/0,0,0,2,0/0,0,0,0,0/2,0,0,0,0",["081cbf0f6749b23cd25b0b11f8aef33bd4df4333d2e907201f0961c5d38e714f"],1893585603.851166,null]]');
INSERT INTO "events" VALUES('0f9c0e307fcdd672',2,'[["Moved",0,"down",5,2]]');
INSERT INTO "events" VALUES('0f9c0e307fcdd672',3,'[["Moved",0,"right",20,4],["Moved",0,"up",10,2],["Moved",0,"left",9,2],["Moved",0,"down",8,4],["Moved",0,"right",16,4]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',1,'[["Opened","room","4x4",512,0.1,180,1894190400.4391882],["Joined","603dc9344d6d1bd8b7b6d6041b9c138efc650dad01e371821105db458e0c6528"],["Chose",0,false]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',2,'[["Joined","8c5ee419de57931acd41f340a941a9d8e75ae0d2943a5940270c92497abcc18e"]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',3,'[["Joined","6881ce0261cfacc61787fa7250bf3147df75ae4c2a0fd80d2d2bdb8b4204e5f4"]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',4,'[["Started","2,0,0,0/0,0,0,0/0,0,0,4/0,0,0,0",["","caa5e4092df21f1b5379c6ca7937377095921fc10c851bde579d069c5945daf8","caa5e4092df21f1b5379c6ca7937377095921fc10c851bde579d069c5945daf8"],1893585603.992885,1893585783.992885]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',5,'[["Moved",1,"down",0,4],["Moved",1,"right",2,2],["Moved",1,"up",9,2],["Moved",1,"left",12,2],["Moved",1,"down",9,2],["Moved",1,"right",0,2],["Moved",1,"up",13,4],["Moved",1,"left",14,2]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',6,'[["Moved",2,"down",0,4],["Moved",2,"right",2,2],["Moved",2,"up",9,2],["Moved",2,"left",12,2]]');
INSERT INTO "events" VALUES('9ab849d40eb3358c',7,'[["Ended",1,"stopped",1893585604.0379617]]');
INSERT INTO "events" VALUES('b392364d157518f5',1,'[["Opened","daily","4x4",2048,0.1,null,null],["Joined","360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9"],["Started","0,0,0,2/0,2,0,0/0,0,0,0/0,0,0,0",["a5cf2827decd081a289a8a901e660f5c2d70fbda0b696fa6b496ce78e8d27a75"],1893585600.727437,1893628800.0]]');
INSERT INTO "events" VALUES('b392364d157518f5',2,'[["Moved",0,"down",6,2],["Moved",0,"right",9,2],["Moved",0,"up",4,2],["Moved",0,"left",2,2],["Moved",0,"down",7,2],["Moved",0,"right",1,2],["Moved",0,"up",0,2],["Moved",0,"left",11,2]]');
INSERT INTO "events" VALUES('b392364d157518f5',3,'[["Ended",null,"resigned",1893585600.7701864]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',1,'[["Opened","race","4x4",2048,0.1,180,1893589200.775581],["Joined","360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9"]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',2,'[["Joined","aa09c7f3e97f3eef1313566a711b0d1ddb70be8752163ebd1c9a347976501310"],["Started","0,0,0,0/0,0,0,0/0,0,2,0/2,0,0,0",["1eb17d8a229e2c8b8d93b1085b34f86cc1fbd068ac4304b8c4a6ed7ac282fb39","a408aecd9a954c3cb803af2974684cb4222f482f9edd54577e1f08962a9a8ea9"],1893585603.8136983,1893585783.8136983]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',3,'[["Moved",0,"down",11,2]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',4,'[["Moved",0,"right",7,2],["Moved",0,"up",8,2]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',5,'[["Ended",1,"resigned",1893585603.836516]]');
INSERT INTO "events" VALUES('c01633df45a7f8af',6,'[["Offered",0]]');
INSERT INTO "events" VALUES('c192ac709f69a214',1,'[["Opened","ranked","4x4",2048,0.1,null,null],["Joined","360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9"],["Started","0,0,2,0/0,0,0,0/0,0,0,0/0,0,4,0",["9b8e9fa630e2a36c1cba1940e5e52332fd4912fe84cd432cd60be631b1561a7a"],1893585600.2046807,null]]');
INSERT INTO "events" VALUES('c192ac709f69a214',2,'[["Moved",0,"down",0,2],["Moved",0,"right",13,2],["Moved",0,"up",8,2],["Moved",0,"left",2,4],["Moved",0,"down",6,2],["Moved",0,"right",4,2],["Moved",0,"up",9,2],["Moved",0,"left",10,2],["Moved",0,"down",7,2],["Moved",0,"right",3,2],["Moved",0,"up",10,2],["Moved",0,"left",9,2]]');
INSERT INTO "events" VALUES('c192ac709f69a214',3,'[["Ended",null,"resigned",1893585600.6783578]]');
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
INSERT INTO "matches" VALUES('c192ac709f69a214','4x4','360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','2030-01-02',NULL,NULL,1.89358560067835783955e+09,60,16,1,NULL,NULL);
INSERT INTO "matches" VALUES('b392364d157518f5','daily','360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','2030-01-02',NULL,NULL,1.89358560077018642422e+09,20,8,0,NULL,NULL);
INSERT INTO "matches" VALUES('c01633df45a7f8af','race','360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','2030-01-02',NULL,NULL,1.89358560383651590344e+09,8,4,0,'aa09c7f3e97f3eef1313566a711b0d1ddb70be8752163ebd1c9a347976501310',NULL);
INSERT INTO "matches" VALUES('0f9c0e307fcdd672','5x5','360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','2030-01-02',NULL,1896177600.0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "matches" VALUES('9ab849d40eb3358c','room','603dc9344d6d1bd8b7b6d6041b9c138efc650dad01e371821105db458e0c6528','2030-01-02','12ca17b49af22894',1.8941904040379617214e+09,NULL,NULL,NULL,0,NULL,'906767');
CREATE TABLE nicknames (
	player TEXT NOT NULL, 
	nickname TEXT NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "nicknames" VALUES('360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','李雷');
INSERT INTO "nicknames" VALUES('8c5ee419de57931acd41f340a941a9d8e75ae0d2943a5940270c92497abcc18e','Ann');
INSERT INTO "nicknames" VALUES('6881ce0261cfacc61787fa7250bf3147df75ae4c2a0fd80d2d2bdb8b4204e5f4','Bo');
CREATE TABLE transfers (
	player TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	sealed_token TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	claimed_by TEXT, 
	PRIMARY KEY (player)
);
INSERT INTO "transfers" VALUES('360ed25d0120c54bf32395d4d0fe8e83aa288a7807b39f87b4c29954a081eed9','6c1509caaeb9f6cede378eb67f7cec0357db288009b7ca9e7ad062deb6d025fc','c834cc8d13159b4143cd377500bbafe8e142df1f574820f83a9e5b111be7e18d9a1ca9',1.89358620688930463791e+09,NULL);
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
