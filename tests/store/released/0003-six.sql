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
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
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
INSERT INTO "events" VALUES('ana','practice/6',0,'start','{"seed": "fec11833da51e9b465ced6f22fbd3ae0", "hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["1c", "1b", "3b"], ["2b", "2c", "11e"], ["1o", "12b", "12e"], ["10e", "7b", "4e"], ["11c", "7e", "4b"], ["1e", "5o", "7c"]], "actions": []}, "signs": [{"value": "1 two two", "seats": [1, 3, 5]}, {"value": "2 false_ace", "seats": [0, 2, 4]}, {"value": "3 nothing", "seats": [1, 3, 5]}, {"value": "4 seven_espadas", "seats": [0, 2, 4]}, {"value": "5 espada", "seats": [1, 3, 5]}], "own_count": false, "opponent": "coach"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',1,'signs','{"value": "0", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',2,'signal','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',3,'signs','{"value": "0", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',4,'play','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',5,'bot','{"value": "real_envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',6,'play','{"value": "quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',7,'hint','{"value": "3"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',8,'warn','{"value": "1c blunder"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',9,'think','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',10,'play','{"value": "1b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',11,'own_count','{"value": "off"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',12,'bot','{"value": "11e"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',13,'own_count','{"value": "off"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',14,'bot','{"value": "1o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',15,'own_count','{"value": "on"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',16,'bot','{"value": "7b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',17,'bot','{"value": "11c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',18,'opponent','{"value": "club"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',19,'bot','{"value": "1e"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',20,'bot','{"value": "7c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',21,'replay','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',22,'signs','{"value": "0 three", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',23,'hint','{"value": "3"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',24,'hint','{"value": "3"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',25,'warn','{"value": "1c blunder"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',26,'think','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',27,'warn','{"value": "1b mistake"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',28,'think','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',29,'play','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',30,'bot','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',31,'play','{"value": "quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',32,'say','{"value": "27"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',33,'play','{"value": "1c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',34,'bot','{"value": "2b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',35,'bot','{"value": "12b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',36,'bot','{"value": "truco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',37,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',38,'hand_over','{"score": [4, 1]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',39,'replay','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',40,'signs','{"value": "0", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',41,'play','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',42,'take_back','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',43,'play','{"value": "1c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',44,'bot','{"value": "real_envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',45,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',46,'bot','{"value": "truco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',47,'bot','{"value": "quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',48,'bot','{"value": "2b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',49,'bot','{"value": "retruco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',50,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',51,'hand_over','{"score": [2, 1]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',52,'deal','{"value": "3c 3b 6o/2e 5b 10c/2c 10b 3e/4b 1e 1c/5e 7e 6b/11b 7o 3o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',53,'signs','{"value": "0 three three", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',54,'signs','{"value": "1 two", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',55,'signs','{"value": "2 three two", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',56,'signs','{"value": "3 espada false_ace", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',57,'signs','{"value": "4 seven_espadas", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',58,'signs','{"value": "5", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',59,'bot','{"value": "3b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',60,'bot','{"value": "5b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',61,'bot','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',62,'bot','{"value": "quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',63,'say','{"value": "27"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',64,'bot','{"value": "truco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',65,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',66,'hand_over','{"score": [2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',67,'own_count','{"value": "on"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',68,'deal','{"value": "12b 2b 4b/1c 2o 12c/12o 4o 4c/11e 11c 10e/3b 10o 4e/7o 7e 1o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',69,'signs','{"value": "0 two", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',70,'signs','{"value": "1 two false_ace", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',71,'signs','{"value": "2 nothing", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',72,'signs','{"value": "3 nothing", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',73,'signs','{"value": "5 seven_espadas seven_oros false_ace", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',74,'signs','{"value": "4", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',75,'bot','{"value": "12b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',76,'bot','{"value": "truco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',77,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',78,'hand_over','{"score": [2, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',79,'deal','{"value": "3e 6b 1o/3c 2b 4o/11c 1b 1c/6o 4b 12c/5c 10o 3o/10c 12e 6e"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',80,'bot','{"value": "1o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',81,'own_count','{"value": "off"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',82,'warn','{"value": "truco mistake"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',83,'think','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',84,'play','{"value": "truco"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',85,'bot','{"value": "mazo"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',86,'hand_over','{"score": [3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',87,'duel','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',88,'bot','{"value": "2b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',89,'bot','{"value": "5c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',90,'bot','{"value": "3c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',91,'bot','{"value": "3o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',92,'hand_over','{"score": [4, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',93,'duel','{"value": ""}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',94,'bot','{"value": "envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',95,'bot','{"value": "real_envido"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',96,'own_count','{"value": "off"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',97,'bot','{"value": "no_quiero"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',98,'bot','{"value": "1c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',99,'bot','{"value": "10c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',100,'bot','{"value": "1b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',101,'bot','{"value": "6e"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',102,'hand_over','{"score": [6, 6]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',103,'deal','{"value": "12b 5e 10c/5o 11o 4b/12e 7b 12c/2b 3b 5b/6e 2e 1c/11b 10e 2c"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',104,'signs','{"value": "0 nothing", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',105,'signs','{"value": "1 nothing", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',106,'signs','{"value": "3 three two", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',107,'signs','{"value": "4 two false_ace", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',108,'signs','{"value": "5 two", "seats": [1, 3, 5]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',109,'signs','{"value": "2 two seven_oros", "seats": [0, 2, 4]}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',110,'bot','{"value": "12b"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',111,'bot','{"value": "5o"}','2026-12-31 10:01:00.000000');
INSERT INTO "events" VALUES('ana','practice/6',112,'play','{"value": "12e"}','2026-12-31 10:01:00.000000');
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
CREATE TABLE learners (
	id VARCHAR NOT NULL, 
	code_hash VARCHAR, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "learners" VALUES('ana',NULL,'2026-12-31 10:01:00.000000');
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
CREATE TABLE presence (
	player_id VARCHAR NOT NULL, 
	server_id VARCHAR NOT NULL, 
	PRIMARY KEY (player_id, server_id), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
CREATE TABLE rooms (
	id VARCHAR NOT NULL, 
	class_id VARCHAR, 
	closed BOOLEAN NOT NULL, 
	chips BOOLEAN NOT NULL, 
	waived BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE servers (
	id VARCHAR NOT NULL, 
	beat_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE settings (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('secret','c53716bd731ff47bde390495a7e3e496e86b2a10c39ed7b1de9778612a6e65e9');
CREATE TABLE sign_ins (
	id VARCHAR NOT NULL, 
	teacher_id VARCHAR, 
	student_id VARCHAR, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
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
CREATE TABLE teachers (
	id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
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
CREATE UNIQUE INDEX learners_code_hash ON learners (code_hash);
CREATE UNIQUE INDEX teachers_login ON teachers (login);
CREATE INDEX ix_classes_teacher_id ON classes (teacher_id);
CREATE INDEX ix_students_class_id ON students (class_id);
CREATE UNIQUE INDEX students_code_hash ON students (code_hash);
CREATE INDEX ix_sign_ins_student_id ON sign_ins (student_id);
CREATE INDEX ix_sign_ins_teacher_id ON sign_ins (teacher_id);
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
