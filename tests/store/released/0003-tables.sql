BEGIN TRANSACTION;
CREATE TABLE adjustments (
	assignment_id VARCHAR NOT NULL, 
	student_id VARCHAR NOT NULL, 
	due_at DATETIME, 
	minutes INTEGER, 
	attempts INTEGER, 
	mark FLOAT, 
	PRIMARY KEY (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE assignments (
	id VARCHAR NOT NULL, 
	class_id VARCHAR NOT NULL, 
	"plan" JSON NOT NULL, 
	voided JSON NOT NULL, 
	title VARCHAR NOT NULL, 
	opens_at DATETIME, 
	due_at DATETIME, 
	late_work BOOLEAN NOT NULL, 
	minutes INTEGER, 
	attempts INTEGER NOT NULL, 
	counts VARCHAR NOT NULL, 
	hints BOOLEAN NOT NULL, 
	solutions VARCHAR NOT NULL, 
	exam BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE attempts (
	assignment_id VARCHAR NOT NULL, 
	student_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	touched_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	results JSON NOT NULL, 
	paused_s FLOAT NOT NULL, 
	PRIMARY KEY (assignment_id, student_id, number), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
CREATE TABLE chairs (
	match_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	player_id VARCHAR, 
	bot VARCHAR, 
	invited_id VARCHAR, 
	declined BOOLEAN NOT NULL, 
	PRIMARY KEY (match_id, number), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES learners (id) ON DELETE SET NULL, 
	FOREIGN KEY(invited_id) REFERENCES learners (id) ON DELETE SET NULL
);
INSERT INTO "chairs" VALUES('629f6fbed82c07cd',0,'14119ebb6ede8249b9ecb1d700000000',NULL,NULL,0);
INSERT INTO "chairs" VALUES('629f6fbed82c07cd',1,'14119ebb6ede8249b9ecb1d700000001',NULL,NULL,0);
INSERT INTO "chairs" VALUES('c2ce6f447ed4d57b',0,'14119ebb6ede8249b9ecb1d700000000',NULL,NULL,0);
INSERT INTO "chairs" VALUES('c2ce6f447ed4d57b',1,'14119ebb6ede8249b9ecb1d700000001',NULL,NULL,0);
INSERT INTO "chairs" VALUES('c2ce6f447ed4d57b',2,'14119ebb6ede8249b9ecb1d700000003',NULL,NULL,0);
INSERT INTO "chairs" VALUES('c2ce6f447ed4d57b',3,'14119ebb6ede8249b9ecb1d700000002',NULL,NULL,0);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "changes" VALUES(1,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(2,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(3,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(4,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(5,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(6,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(7,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(8,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(9,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(10,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(11,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(12,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(13,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(14,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(15,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(16,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(17,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(18,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(19,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(20,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(21,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(22,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(23,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(24,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(25,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(26,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(27,'match/629f6fbed82c07cd');
INSERT INTO "changes" VALUES(28,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(29,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(30,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(31,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(32,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(33,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(34,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(35,'player/14119ebb6ede8249b9ecb1d700000002');
INSERT INTO "changes" VALUES(36,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(37,'room/123cee8c1fbe');
INSERT INTO "changes" VALUES(38,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(39,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(40,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(41,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(42,'player/14119ebb6ede8249b9ecb1d700000002');
INSERT INTO "changes" VALUES(43,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(44,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(45,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(46,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(47,'player/14119ebb6ede8249b9ecb1d700000002');
INSERT INTO "changes" VALUES(48,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(49,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(50,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(51,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(52,'player/14119ebb6ede8249b9ecb1d700000002');
INSERT INTO "changes" VALUES(53,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(54,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(55,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(56,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(57,'player/14119ebb6ede8249b9ecb1d700000002');
INSERT INTO "changes" VALUES(58,'match/c2ce6f447ed4d57b');
INSERT INTO "changes" VALUES(59,'player/14119ebb6ede8249b9ecb1d700000000');
INSERT INTO "changes" VALUES(60,'player/14119ebb6ede8249b9ecb1d700000001');
INSERT INTO "changes" VALUES(61,'player/14119ebb6ede8249b9ecb1d700000003');
INSERT INTO "changes" VALUES(62,'player/14119ebb6ede8249b9ecb1d700000002');
CREATE TABLE chips (
	id INTEGER NOT NULL, 
	player_id VARCHAR, 
	match_id VARCHAR, 
	reason VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	amount INTEGER NOT NULL, 
	experience INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(player_id) REFERENCES learners (id) ON DELETE SET NULL, 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "chips" VALUES(1,'14119ebb6ede8249b9ecb1d700000000',NULL,'welcome','',30000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(2,'14119ebb6ede8249b9ecb1d700000001',NULL,'welcome','',30000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(3,'14119ebb6ede8249b9ecb1d700000000','629f6fbed82c07cd','stake','629f6fbed82c07cd',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(4,'14119ebb6ede8249b9ecb1d700000001','629f6fbed82c07cd','stake','629f6fbed82c07cd',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(5,'14119ebb6ede8249b9ecb1d700000001','629f6fbed82c07cd','won','629f6fbed82c07cd',12000,300,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(6,NULL,'c2ce6f447ed4d57b','stake','c2ce6f447ed4d57b',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(7,NULL,'c2ce6f447ed4d57b','stake','c2ce6f447ed4d57b',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(8,NULL,'c2ce6f447ed4d57b','stake','c2ce6f447ed4d57b',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(9,NULL,'c2ce6f447ed4d57b','stake','c2ce6f447ed4d57b',-6000,0,'2027-03-08 12:00:00.000000');
INSERT INTO "chips" VALUES(10,'14119ebb6ede8249b9ecb1d700000002',NULL,'welcome','',30000,0,'2027-03-08 12:02:00.000000');
INSERT INTO "chips" VALUES(11,'14119ebb6ede8249b9ecb1d700000003',NULL,'welcome','',30000,0,'2027-03-08 12:02:00.000000');
CREATE TABLE classes (
	id VARCHAR NOT NULL, 
	teacher_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	zone VARCHAR NOT NULL, 
	scale VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id)
);
INSERT INTO "classes" VALUES('123cee8c1fbe','a345c9f80b5f62b9e74a2e691a1e23c2','3B','America/Argentina/Buenos_Aires','ten','2027-03-08 12:00:00.000000');
CREATE TABLE entrants (
	tournament_id VARCHAR NOT NULL, 
	team INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	player_id VARCHAR, 
	withdrawn BOOLEAN NOT NULL, 
	PRIMARY KEY (tournament_id, team, place), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES learners (id) ON DELETE SET NULL
);
INSERT INTO "entrants" VALUES('824f17d04ccf0e89',0,0,'14119ebb6ede8249b9ecb1d700000000',0);
INSERT INTO "entrants" VALUES('824f17d04ccf0e89',0,1,'14119ebb6ede8249b9ecb1d700000003',0);
INSERT INTO "entrants" VALUES('824f17d04ccf0e89',1,0,'14119ebb6ede8249b9ecb1d700000001',0);
INSERT INTO "entrants" VALUES('824f17d04ccf0e89',1,1,'14119ebb6ede8249b9ecb1d700000002',0);
CREATE TABLE events (
	learner_id VARCHAR NOT NULL, 
	activity VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (learner_id, activity, position), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE fixtures (
	tournament_id VARCHAR NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	home INTEGER, 
	away INTEGER, 
	match_id VARCHAR, 
	outcome VARCHAR, 
	winner INTEGER, 
	score JSON NOT NULL, 
	PRIMARY KEY (tournament_id, round, number), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE, 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE SET NULL
);
INSERT INTO "fixtures" VALUES('824f17d04ccf0e89',0,0,0,1,'c2ce6f447ed4d57b',NULL,NULL,'[0, 0]');
CREATE TABLE learners (
	id VARCHAR NOT NULL, 
	code_hash VARCHAR, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "learners" VALUES('14119ebb6ede8249b9ecb1d700000000',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('14119ebb6ede8249b9ecb1d700000001',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('14119ebb6ede8249b9ecb1d700000002',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('14119ebb6ede8249b9ecb1d700000003',NULL,'2027-03-08 12:00:00.000000');
CREATE TABLE match_events (
	match_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	seen_by JSON NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (match_id, position), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "match_events" VALUES('629f6fbed82c07cd',0,'start','{"version": 1, "seed": "5ba91faf7a024204f7c1bd874da5e709"}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('629f6fbed82c07cd',1,'deal','{"mano": 0, "hands": ["4c 1e 10o", "2b 7o 12e"]}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('629f6fbed82c07cd',2,'play','{"chair": 0, "action": "falta_envido", "by": "person"}','[0, 1]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('629f6fbed82c07cd',3,'play','{"chair": 1, "action": "quiero", "by": "person"}','[0, 1]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',0,'start','{"version": 1, "seed": "c4647159c324c9859b810e766ec9d286"}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',1,'deal','{"mano": 3, "hands": ["7c 6o 4e", "11c 7o 3o", "3e 6e 6b", "11b 5o 1c"]}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',2,'signs','{"chair": 0, "signs": ["three"]}','[0, 2]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',3,'say','{"chair": 1, "phrase": "luck"}','[0, 1, 2, 3]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',4,'play','{"chair": 3, "action": "7c", "by": "clock"}','[0, 1, 2, 3]','2027-03-08 12:02:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',5,'play','{"chair": 0, "action": "envido", "by": "person"}','[0, 1, 2, 3]','2027-03-08 12:02:00.000000');
INSERT INTO "match_events" VALUES('c2ce6f447ed4d57b',6,'hint','{"chair": 1, "step": 2}','[1]','2027-03-08 12:02:00.000000');
CREATE TABLE matches (
	id VARCHAR NOT NULL, 
	room_id VARCHAR NOT NULL, 
	code VARCHAR NOT NULL, 
	options JSON NOT NULL, 
	host_id VARCHAR, 
	arranged BOOLEAN NOT NULL, 
	rematch_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	length INTEGER NOT NULL, 
	status VARCHAR NOT NULL, 
	standing JSON NOT NULL, 
	due_at DATETIME, 
	ended_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE, 
	FOREIGN KEY(host_id) REFERENCES learners (id) ON DELETE SET NULL
);
INSERT INTO "matches" VALUES('629f6fbed82c07cd','123cee8c1fbe','RD8GCS','{"seats": 2, "rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "games": 1, "private": false, "turbo": false, "hints": false, "stake": 6000}','14119ebb6ede8249b9ecb1d700000000',0,NULL,'2027-03-08 12:00:00.000000',4,'over','{"score": [0, 12], "won": [0, 1], "points": [0, 12], "winner": 1, "leaver": null}',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "matches" VALUES('c2ce6f447ed4d57b','123cee8c1fbe','EMS30T','{"seats": 4, "rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "games": 1, "private": false, "turbo": false, "hints": true, "stake": 6000}',NULL,1,NULL,'2027-03-08 12:00:00.000000',7,'playing','{"score": [0, 0], "won": [0, 0], "points": [0, 0], "winner": null, "leaver": null}','2027-03-08 12:04:00.000000',NULL);
CREATE TABLE players (
	id VARCHAR NOT NULL, 
	room_id VARCHAR NOT NULL, 
	nickname VARCHAR, 
	match_id VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES learners (id) ON DELETE CASCADE, 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE, 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE SET NULL
);
INSERT INTO "players" VALUES('14119ebb6ede8249b9ecb1d700000000','123cee8c1fbe',NULL,'c2ce6f447ed4d57b');
INSERT INTO "players" VALUES('14119ebb6ede8249b9ecb1d700000001','123cee8c1fbe',NULL,'c2ce6f447ed4d57b');
INSERT INTO "players" VALUES('14119ebb6ede8249b9ecb1d700000002','123cee8c1fbe',NULL,'c2ce6f447ed4d57b');
INSERT INTO "players" VALUES('14119ebb6ede8249b9ecb1d700000003','123cee8c1fbe',NULL,'c2ce6f447ed4d57b');
CREATE TABLE presence (
	player_id VARCHAR NOT NULL, 
	server_id VARCHAR NOT NULL, 
	PRIMARY KEY (player_id, server_id), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "presence" VALUES('14119ebb6ede8249b9ecb1d700000000','e777b11cef25ffda');
INSERT INTO "presence" VALUES('14119ebb6ede8249b9ecb1d700000001','e777b11cef25ffda');
INSERT INTO "presence" VALUES('14119ebb6ede8249b9ecb1d700000002','e777b11cef25ffda');
INSERT INTO "presence" VALUES('14119ebb6ede8249b9ecb1d700000003','e777b11cef25ffda');
CREATE TABLE rooms (
	id VARCHAR NOT NULL, 
	class_id VARCHAR, 
	closed BOOLEAN NOT NULL, 
	chips BOOLEAN NOT NULL, 
	waived BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "rooms" VALUES('123cee8c1fbe','123cee8c1fbe',0,1,1);
CREATE TABLE servers (
	id VARCHAR NOT NULL, 
	beat_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('e777b11cef25ffda','2027-03-08 12:02:00.000000');
CREATE TABLE settings (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('secret','48db1ddbf3f36eab56496889e6d2a09c02d48b19eaf92e1d4935bf637a41fc58');
CREATE TABLE sign_ins (
	id VARCHAR NOT NULL, 
	teacher_id VARCHAR, 
	student_id VARCHAR, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('fe7b9a425f15c501709670733f38171e821bc0b4ebda8db8b34f91f486619825','a345c9f80b5f62b9e74a2e691a1e23c2',NULL,'2027-09-04 12:00:00.000000');
CREATE TABLE students (
	id VARCHAR NOT NULL, 
	class_id VARCHAR NOT NULL, 
	person JSON NOT NULL, 
	listed_as VARCHAR NOT NULL, 
	code_salt VARCHAR NOT NULL, 
	code_hash VARCHAR NOT NULL, 
	joined_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES learners (id) ON DELETE CASCADE, 
	FOREIGN KEY(class_id) REFERENCES classes (id)
);
INSERT INTO "students" VALUES('14119ebb6ede8249b9ecb1d700000000','123cee8c1fbe','{"name": "Ana", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Ana','2ad27ee0243eabd1410859af02b36c64','93a7c5c4da9776f30866dfca458b42bc9283babb1554e4662e3ef6d671fd7086',NULL);
INSERT INTO "students" VALUES('14119ebb6ede8249b9ecb1d700000001','123cee8c1fbe','{"name": "Beto", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Beto','02478fc772b350d1deba22679d9dd7d3','7dbcc02edb2639d39248d16d2be92dc4e4f57a8313d7d975426ec161d905172c',NULL);
INSERT INTO "students" VALUES('14119ebb6ede8249b9ecb1d700000002','123cee8c1fbe','{"name": "Cora", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Cora','5f66bdb89558d85414355e4f3c5b9429','7b0df14ece1f4f6a0d7a50020bc1865ca3adb642ad249643976b67101652a47e',NULL);
INSERT INTO "students" VALUES('14119ebb6ede8249b9ecb1d700000003','123cee8c1fbe','{"name": "Dani", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Dani','5fc9028d6ba52439d294e823498bcc7b','4c739e2010fcfd8c97e502519306550742a8db13efd6876191c85cc61f7d7eb9',NULL);
CREATE TABLE teachers (
	id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "teachers" VALUES('a345c9f80b5f62b9e74a2e691a1e23c2','marta','marta','$argon2id$v=19$m=65536,t=3,p=4$bSKM6tfbQZ5iQH71Yq+QMw$x8rdsUfgb7bX7JW8KqTw46yTo20pdseJW5tUnxkXNVw','2027-03-08 12:00:00.000000');
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	room_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	format VARCHAR NOT NULL, 
	options JSON NOT NULL, 
	paused BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "tournaments" VALUES('824f17d04ccf0e89','123cee8c1fbe',0,'knockout','{"seats": 4, "rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "games": 1, "private": false, "turbo": false, "hints": true, "stake": 6000}',0,'2027-03-08 12:00:00.000000',NULL);
CREATE UNIQUE INDEX learners_code_hash ON learners (code_hash);
CREATE UNIQUE INDEX teachers_login ON teachers (login);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_students_class_id ON students (class_id);
CREATE UNIQUE INDEX students_code_hash ON students (code_hash);
CREATE INDEX ix_sign_ins_teacher_id ON sign_ins (teacher_id);
CREATE INDEX ix_sign_ins_student_id ON sign_ins (student_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_attempts_student_id ON attempts (student_id);
CREATE INDEX ix_adjustments_student_id ON adjustments (student_id);
CREATE INDEX ix_matches_host_id ON matches (host_id);
CREATE INDEX ix_matches_due_at ON matches (due_at);
CREATE UNIQUE INDEX matches_code ON matches (room_id, code);
CREATE INDEX matches_status ON matches (status, room_id);
CREATE INDEX ix_chairs_player_id ON chairs (player_id);
CREATE INDEX ix_chairs_invited_id ON chairs (invited_id);
CREATE INDEX ix_players_match_id ON players (match_id);
CREATE UNIQUE INDEX players_nickname ON players (room_id, nickname);
CREATE INDEX ix_chips_match_id ON chips (match_id);
CREATE UNIQUE INDEX chips_once ON chips (player_id, reason, "key");
CREATE INDEX ix_tournaments_room_id ON tournaments (room_id);
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_fixtures_match_id ON fixtures (match_id);
COMMIT;
