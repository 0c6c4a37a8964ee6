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
INSERT INTO "adjustments" VALUES('9e56fabf4cac','9251036ed52fd30b5d1f427400000002',NULL,NULL,NULL,0.6);
INSERT INTO "adjustments" VALUES('bc685b865ed6','9251036ed52fd30b5d1f427400000002','2027-03-08 22:02:00.000000',NULL,NULL,NULL);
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
INSERT INTO "assignments" VALUES('bc685b865ed6','de0972e556be','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "slots": [{"kind": "count", "difficulty": 1, "own": null}, {"kind": "which_wins", "difficulty": 1, "own": null}, {"kind": "count", "difficulty": 2, "own": null}, {"kind": "which_wins", "difficulty": 3, "own": null}, {"kind": "count", "difficulty": 2, "own": {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "6o", "12b"]], "actions": [], "seat": 0, "score": [0, 0]}}], "deals": [], "lesson": null, "guides": 0}','[0]','Quiz',NULL,'2027-03-08 12:10:00.000000',0,NULL,2,'best',1,'each',0,'2027-03-08 12:00:00.000000');
INSERT INTO "assignments" VALUES('9e56fabf4cac','de0972e556be','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "slots": [], "deals": [{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["11e", "2b", "3b"], ["1c", "4c", "12o"]], "actions": []}, "seat": 0, "seed": "released/3/bot", "par": 3}], "lesson": null, "guides": 0}','[]','Hands',NULL,NULL,0,NULL,1,'best',0,'each',0,'2027-03-08 12:01:00.000000');
INSERT INTO "assignments" VALUES('6fd3602de180','de0972e556be','{"rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "slots": [{"kind": "name_card", "difficulty": 1, "own": null}, {"kind": "which_wins", "difficulty": 1, "own": null}, {"kind": "order_cards", "difficulty": 1, "own": null}, {"kind": "cheapest_winner", "difficulty": 1, "own": null}, {"kind": "false_cards", "difficulty": 2, "own": null}, {"kind": "name_card", "difficulty": 2, "own": null}, {"kind": "which_wins", "difficulty": 2, "own": null}, {"kind": "order_cards", "difficulty": 3, "own": null}, {"kind": "cheapest_winner", "difficulty": 3, "own": null}, {"kind": "false_cards", "difficulty": 3, "own": null}], "deals": [], "lesson": "hierarchy", "guides": 2}','[]','Lesson',NULL,NULL,0,NULL,1,'best',0,'each',0,'2027-03-08 12:02:00.000000');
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
INSERT INTO "attempts" VALUES('bc685b865ed6','9251036ed52fd30b5d1f427400000000',1,'2027-03-08 12:00:00.000000','2027-03-08 12:00:00.000000','2027-03-08 12:00:00.000000','[[0, 1, null], [1, 0, "by_number"], [2, 1, null], [3, 1, null], [4, 1, null]]',0.0);
INSERT INTO "attempts" VALUES('bc685b865ed6','9251036ed52fd30b5d1f427400000001',1,'2027-03-08 12:00:00.000000','2027-03-08 12:00:00.000000',NULL,'[[0, 1, null], [1, 1, null]]',0.0);
INSERT INTO "attempts" VALUES('9e56fabf4cac','9251036ed52fd30b5d1f427400000000',1,'2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000','[[0, 1, 3]]',0.0);
INSERT INTO "attempts" VALUES('6fd3602de180','9251036ed52fd30b5d1f427400000001',1,'2027-03-08 12:02:00.000000','2027-03-08 12:02:00.000000',NULL,'[[0, 1, null], [10, 1, 1]]',0.0);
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
INSERT INTO "classes" VALUES('de0972e556be','0bfce7af260fcbb172f13256acefadf6','3B','America/Argentina/Buenos_Aires','ten','2027-03-08 12:00:00.000000');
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
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',0,'start','{"questions": [{"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10b", "10c", "6c"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2e", "4e"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["12e", "12b", "10b"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "3b"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "6o", "12b"]], "actions": [], "seat": 0, "score": [0, 0]}], "lang": "en"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',1,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10b", "10c", "6c"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "26", "right_answers": ["26"], "correct": true, "mistake": null, "item": 0, "lang": "en", "guess": 0.1}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',2,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',3,'hint','{"item": 1}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',4,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2e", "4e"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "4e", "right_answers": ["2e"], "correct": false, "mistake": "by_number", "item": 1, "lang": "es", "guess": 0.3333333333333333}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',5,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',6,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["12e", "12b", "10b"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "20", "right_answers": ["20"], "correct": true, "mistake": null, "item": 2, "lang": "es", "guess": 0.1}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',7,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',8,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "3b"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "3b", "right_answers": ["3b"], "correct": true, "mistake": null, "item": 3, "lang": "es", "guess": 0.3333333333333333}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',9,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',10,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "6o", "12b"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "33", "right_answers": ["33"], "correct": true, "mistake": null, "item": 4, "lang": "es", "guess": 0.1}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/bc685b865ed6/1/questions',11,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/bc685b865ed6/1/questions',0,'start','{"questions": [{"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["5e", "2b", "7e"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["3o", "11o"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10e", "7b", "3o"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10e", "10b"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "6o", "12b"]], "actions": [], "seat": 0, "score": [0, 0]}], "lang": "en"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/bc685b865ed6/1/questions',1,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["5e", "2b", "7e"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "32", "right_answers": ["32"], "correct": true, "mistake": null, "item": 0, "lang": "en", "guess": 0.1}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/bc685b865ed6/1/questions',2,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/bc685b865ed6/1/questions',3,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["3o", "11o"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "3o", "right_answers": ["3o"], "correct": true, "mistake": null, "item": 1, "lang": "en", "guess": 0.3333333333333333}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/bc685b865ed6/1/questions',4,'next','{}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',0,'start','{"index": 0, "hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["11e", "2b", "3b"], ["1c", "4c", "12o"]], "actions": []}, "seat": 0, "own_count": false}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',1,'play','{"value": "envido"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',2,'play','{"value": "quiero"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',3,'play','{"value": "2b"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',4,'play','{"value": "4c"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',5,'play','{"value": "truco"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',6,'play','{"value": "no_quiero"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000000','work/9e56fabf4cac/1/hands',7,'hand_over','{"score": [3, 0]}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/questions',0,'start','{"questions": [{"kind": "name_card", "skill": "deck", "difficulty": 1, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6c"], ["3c", "6c", "6e", "3e"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "11e"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "order_cards", "skill": "ladder", "difficulty": 1, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10c", "7o", "5c"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "cheapest_winner", "skill": "economy", "difficulty": 1, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["12o"], ["7o", "7b", "2c"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "false_cards", "skill": "false_cards", "difficulty": 2, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7e", "1e", "1b", "1o"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "name_card", "skill": "deck", "difficulty": 2, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10c"], ["10c", "12b", "10b", "12c"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "which_wins", "skill": "ladder", "difficulty": 2, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6b", "2b"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "order_cards", "skill": "ladder", "difficulty": 3, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10o", "7o", "1c", "7b"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "cheapest_winner", "skill": "economy", "difficulty": 3, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["11b"], ["1c", "7e", "6c"]], "actions": [], "seat": 0, "score": [0, 0]}, {"kind": "false_cards", "skill": "false_cards", "difficulty": 3, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7c", "1o", "7o", "1c"]], "actions": [], "seat": 0, "score": [0, 0]}], "lang": "en"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/questions',1,'answer','{"question": {"kind": "name_card", "skill": "deck", "difficulty": 1, "rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6c"], ["3c", "6c", "6e", "3e"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "6c", "right_answers": ["6c"], "correct": true, "mistake": null, "item": 0, "lang": "en", "guess": 0.25}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/questions',2,'next','{}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',0,'start','{"index": 0, "hand": {"rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["12o", "6c", "2b"], ["3e", "1c", "5b"]], "actions": ["12o"]}, "seat": 1, "own_count": true}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',1,'play','{"value": "1c"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',2,'play','{"value": "5b"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',3,'play','{"value": "6c"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',4,'play','{"value": "2b"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',5,'play','{"value": "3e"}','2027-03-08 12:02:00.000000');
INSERT INTO "events" VALUES('9251036ed52fd30b5d1f427400000001','work/6fd3602de180/1/hands',6,'hand_over','{"score": [1, 0]}','2027-03-08 12:02:00.000000');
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
INSERT INTO "learners" VALUES('9251036ed52fd30b5d1f427400000000',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('9251036ed52fd30b5d1f427400000001',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('9251036ed52fd30b5d1f427400000002',NULL,'2027-03-08 12:00:00.000000');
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
INSERT INTO "settings" VALUES('secret','4abe893008906a1d95f6d78a8079f507b118809b82d028190f514f23d4ab892a');
INSERT INTO "settings" VALUES('guests','off');
CREATE TABLE sign_ins (
	id VARCHAR NOT NULL, 
	teacher_id VARCHAR, 
	student_id VARCHAR, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('17d1d35cce1a200a446e9959a3ae9a3700db50bd4509ff910d98db16c9d0cdd7','0bfce7af260fcbb172f13256acefadf6',NULL,'2027-09-04 12:00:00.000000');
INSERT INTO "sign_ins" VALUES('0a969c74f557a376239e862fc91529846c7dfa6dc46d8baa23770940c52aae23',NULL,'9251036ed52fd30b5d1f427400000000','2027-09-04 12:02:00.000000');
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
INSERT INTO "students" VALUES('9251036ed52fd30b5d1f427400000000','de0972e556be','{"name": "Ana", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Ana','f679efea6d4c4875f2c7177df3d10bc5','d12adede510baa2a177cebc58443e43bbda8f383ce0053cd7340f6b70a64fe5f','2027-03-08 12:02:00.000000');
INSERT INTO "students" VALUES('9251036ed52fd30b5d1f427400000001','de0972e556be','{"name": "Beto", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Beto','61fdbfe9346ccae5aaf0963a154c9721','d970275cc44b7b7f668f2c8543722a7dc0a0a7cf45f01f65be349e9fb584cb41',NULL);
INSERT INTO "students" VALUES('9251036ed52fd30b5d1f427400000002','de0972e556be','{"name": "Cora", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": ""}','Cora','6126b7e2b57cf339579424659584bcdd','157321d3a9cc0b2a69a98f81c98617c5d0877507b27bb9d529cad15ed5437178',NULL);
CREATE TABLE teachers (
	id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "teachers" VALUES('0bfce7af260fcbb172f13256acefadf6','marta','marta','$argon2id$v=19$m=65536,t=3,p=4$13YhDtRQ4OM2bVwWnyf0mA$t9xCu0be+Wm60y2oB5F9vxlMemLUgBPq90h+hmNU+uI','2027-03-08 12:00:00.000000');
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
