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
INSERT INTO "events" VALUES('ana','rules',0,'start','{"target": 15, "flor": true, "falta": "match", "mazo_penalty": false}','2026-12-01 00:00:01.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',0,'start','{"seed": "45eb3cb50731615c161acad63af1ad81", "kinds": ["name_card", "which_wins", "order_cards", "cheapest_winner", "false_cards"], "length": 5}','2026-12-01 00:00:02.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',1,'answer','{"question": {"kind": "name_card", "skill": "deck", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["3b"], ["6b", "6o", "3o", "3b"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "6b", "right_answers": ["3b"], "correct": false, "mistake": "wrong_number", "guess": 0.25}','2026-12-01 00:00:02.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',2,'next','{}','2026-12-01 00:00:03.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',3,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1b", "5e"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "1b", "right_answers": ["1b"], "correct": true, "mistake": null, "guess": 0.3333333333333333}','2026-12-01 00:00:04.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',4,'next','{}','2026-12-01 00:00:05.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',5,'answer','{"question": {"kind": "order_cards", "skill": "ladder", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["11o", "5b", "7c", "1c"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "1c 11o 7c 5b", "right_answers": ["1c 11o 7c 5b"], "correct": true, "mistake": null, "guess": 0.041666666666666664}','2026-12-01 00:00:06.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',6,'next','{}','2026-12-01 00:00:07.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',7,'answer','{"question": {"kind": "cheapest_winner", "skill": "economy", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2o"], ["2b", "7e", "12c"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "7e", "right_answers": ["7e"], "correct": true, "mistake": null, "guess": 0.25}','2026-12-01 00:00:08.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',8,'next','{}','2026-12-01 00:00:09.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',9,'answer','{"question": {"kind": "false_cards", "skill": "false_cards", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1o", "1c", "1b", "7c"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "1b", "right_answers": ["1b"], "correct": true, "mistake": null, "guess": 0.25}','2026-12-01 00:00:10.000000');
INSERT INTO "events" VALUES('ana','quiz/hierarchy',10,'next','{}','2026-12-01 00:00:11.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',0,'start','{"seed": "5540ed23dc360c9d1fc99e9c15305062", "kinds": ["hand_winner", "who_leads", "third_trick", "which_card"], "length": 4}','2026-12-01 00:00:12.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',1,'answer','{"question": {"kind": "hand_winner", "skill": "pardas", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2e", "6c", "6e"], ["10o", "7c", "7o"]], "actions": ["2e", "10o", "6c", "7c", "7o", "6e"], "seat": 0, "score": [0, 0]}, "answer": "you", "right_answers": ["rival"], "correct": false, "mistake": "one_trick", "guess": 0.5}','2026-12-01 00:00:12.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',2,'next','{}','2026-12-01 00:00:13.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',3,'answer','{"question": {"kind": "who_leads", "skill": "leading", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["5c", "7b", "3e"], ["5o", "3o", "4e"]], "actions": ["5c", "5o"], "seat": 0, "score": [0, 0]}, "answer": "you", "right_answers": ["you"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:14.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',4,'next','{}','2026-12-01 00:00:15.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',5,'answer','{"question": {"kind": "third_trick", "skill": "pardas", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "4e", "1o"], ["11b", "4b", "2o"]], "actions": ["1c", "11b", "4e", "4b"], "seat": 1, "score": [0, 0]}, "answer": "no", "right_answers": ["no"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:16.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',6,'next','{}','2026-12-01 00:00:17.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',7,'answer','{"question": {"kind": "which_card", "skill": "card_play", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6o", "4b", "11e"], ["6b", "4e", "6c"]], "actions": ["6o", "6b", "4b"], "seat": 1, "score": [0, 0]}, "answer": "6c", "right_answers": ["6c"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:18.000000');
INSERT INTO "events" VALUES('ana','quiz/parda',8,'next','{}','2026-12-01 00:00:19.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',0,'start','{"seed": "deb29580e8a41fe09fb7151775e9829b", "kinds": ["count", "envido_winner", "say_count", "chain_value", "falta_value", "may_envido"], "length": 6}','2026-12-01 00:00:20.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',1,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10o", "2b", "5b"]], "actions": [], "seat": 0, "score": [0, 0]}, "answer": "0", "right_answers": ["27"], "correct": false, "mistake": "miscount", "guess": 0.1}','2026-12-01 00:00:20.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',2,'next','{}','2026-12-01 00:00:21.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',3,'answer','{"question": {"kind": "envido_winner", "skill": "envido_ties", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "3b", "10b"], ["12b", "3o", "11o"]], "actions": ["envido", "quiero"], "seat": 0, "score": [0, 0]}, "answer": "you", "right_answers": ["you"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:22.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',4,'next','{}','2026-12-01 00:00:23.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',5,'answer','{"question": {"kind": "say_count", "skill": "envido_ties", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["5e", "3c", "11c"], ["12b", "2b", "1o"]], "actions": ["envido", "quiero"], "seat": 1, "score": [0, 0]}, "answer": "son_buenas", "right_answers": ["son_buenas"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:24.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',6,'next','{}','2026-12-01 00:00:25.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',7,'answer','{"question": {"kind": "chain_value", "skill": "envido_stakes", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6e", "10b", "7b"], ["3e", "12o", "10c"]], "actions": ["real_envido", "falta_envido", "no_quiero"], "seat": 1, "score": [0, 0]}, "answer": "3", "right_answers": ["3"], "correct": true, "mistake": null, "guess": 0.3333333333333333}','2026-12-01 00:00:26.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',8,'next','{}','2026-12-01 00:00:27.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',9,'answer','{"question": {"kind": "falta_value", "skill": "falta", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["11b", "10o", "5c"], ["3c", "3o", "12b"]], "actions": ["envido", "real_envido", "falta_envido", "quiero"], "seat": 0, "score": [14, 11]}, "answer": "16", "right_answers": ["16"], "correct": true, "mistake": null, "guess": 0.1}','2026-12-01 00:00:28.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',10,'next','{}','2026-12-01 00:00:29.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',11,'answer','{"question": {"kind": "may_envido", "skill": "envido_timing", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6e", "3o", "11b"], ["12b", "2e", "12o"]], "actions": ["truco"], "seat": 1, "score": [0, 0]}, "answer": "yes", "right_answers": ["yes"], "correct": true, "mistake": null, "guess": 0.5}','2026-12-01 00:00:30.000000');
INSERT INTO "events" VALUES('ana','quiz/envido',12,'next','{}','2026-12-01 00:00:31.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',0,'start','{"seed": "bc8179f00a7f1278c0c2d317c7580e7e", "kinds": ["who_raises", "truco_cost", "envido_first", "mazo_cost", "answer_truco"], "length": 5}','2026-12-01 00:00:32.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',1,'answer','{"question": {"kind": "who_raises", "skill": "quiero", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["11e", "10b", "4b"], ["3e", "1o", "10e"]], "actions": ["truco", "quiero"], "seat": 1, "score": [0, 0]}, "answer": "rival", "right_answers": ["you"], "correct": false, "mistake": "caller_raises", "guess": 0.25}','2026-12-01 00:00:32.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',2,'next','{}','2026-12-01 00:00:33.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',3,'answer','{"question": {"kind": "truco_cost", "skill": "truco_stakes", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6o", "11o", "4e"], ["12o", "2c", "6b"]], "actions": ["6o", "truco", "no_quiero"], "seat": 1, "score": [0, 0]}, "answer": "1", "right_answers": ["1"], "correct": true, "mistake": null, "guess": 0.3333333333333333}','2026-12-01 00:00:34.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',4,'next','{}','2026-12-01 00:00:35.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',5,'answer','{"question": {"kind": "envido_first", "skill": "envido_timing", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["10b", "12o", "2e"], ["3o", "4o", "7e"]], "actions": ["truco", "envido", "quiero"], "seat": 0, "score": [0, 0]}, "answer": "rival", "right_answers": ["rival"], "correct": true, "mistake": null, "guess": 0.25}','2026-12-01 00:00:36.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',6,'next','{}','2026-12-01 00:00:37.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',7,'answer','{"question": {"kind": "mazo_cost", "skill": "mazo", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["5c", "10b", "2o"], ["11b", "11c", "10c"]], "actions": ["truco", "retruco", "quiero", "5c"], "seat": 1, "score": [0, 0]}, "answer": "3", "right_answers": ["3"], "correct": true, "mistake": null, "guess": 0.3333333333333333}','2026-12-01 00:00:38.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',8,'next','{}','2026-12-01 00:00:39.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',9,'answer','{"question": {"kind": "answer_truco", "skill": "answering", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6b", "3c", "1e"], ["12c", "2o", "1c"]], "actions": ["6b", "12c", "2o", "3c", "1e", "truco"], "seat": 0, "score": [6, 11]}, "answer": "quiero", "right_answers": ["quiero", "retruco"], "correct": true, "mistake": null, "guess": 0.6666666666666666}','2026-12-01 00:00:40.000000');
INSERT INTO "events" VALUES('ana','quiz/truco',10,'next','{}','2026-12-01 00:00:41.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',0,'start','{"index": 0, "hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["12o", "6c", "2b"], ["3e", "1c", "5b"]], "actions": ["12o"]}}','2026-12-01 00:00:42.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',1,'play','{"value": "1c"}','2026-12-01 00:00:42.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',2,'play','{"value": "5b"}','2026-12-01 00:00:43.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',3,'play','{"value": "6c"}','2026-12-01 00:00:44.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',4,'play','{"value": "2b"}','2026-12-01 00:00:45.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',5,'play','{"value": "3e"}','2026-12-01 00:00:46.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',6,'hand_over','{"score": [1, 0]}','2026-12-01 00:00:46.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',7,'start','{"index": 1, "hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["1b", "7c", "1o"], ["4o", "10e", "2c"]], "actions": ["1b"]}}','2026-12-01 00:00:47.000000');
INSERT INTO "events" VALUES('ana','guided/hierarchy',8,'play','{"value": "4o"}','2026-12-01 00:00:48.000000');
INSERT INTO "events" VALUES('ana','dilemma/truco',0,'start','{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["10o", "3c", "1b"], ["5c", "4e", "6e"]], "actions": ["10o", "5c", "3c", "truco"]}}','2026-12-01 00:00:49.000000');
INSERT INTO "events" VALUES('ana','dilemma/truco',1,'play','{"value": "quiero"}','2026-12-01 00:00:49.000000');
INSERT INTO "events" VALUES('ana','practice',0,'start','{"seed": "4c641d95f4069645bde89e317a82ad29", "hand": {"rules": {"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["3o", "4b", "7e"], ["5c", "5b", "10c"]], "actions": []}, "own_count": false, "opponent": "coach"}','2026-12-01 00:00:50.000000');
INSERT INTO "events" VALUES('ana','practice',1,'own_count','{"value": "on"}','2026-12-01 00:00:50.000000');
INSERT INTO "events" VALUES('ana','practice',2,'play','{"value": "envido"}','2026-12-01 00:00:51.000000');
INSERT INTO "events" VALUES('ana','practice',3,'take_back','{"value": ""}','2026-12-01 00:00:52.000000');
INSERT INTO "events" VALUES('ana','practice',4,'play','{"value": "truco"}','2026-12-01 00:00:53.000000');
INSERT INTO "events" VALUES('ana','practice',5,'replay','{"value": ""}','2026-12-01 00:00:54.000000');
INSERT INTO "events" VALUES('ana','practice',6,'play','{"value": "envido"}','2026-12-01 00:00:55.000000');
INSERT INTO "events" VALUES('ana','practice',7,'play','{"value": "quiero"}','2026-12-01 00:00:56.000000');
INSERT INTO "events" VALUES('ana','practice',8,'say','{"value": "27"}','2026-12-01 00:00:57.000000');
INSERT INTO "events" VALUES('ana','practice',9,'play','{"value": "mazo"}','2026-12-01 00:00:58.000000');
INSERT INTO "events" VALUES('ana','practice',10,'hand_over','{"score": [0, 3]}','2026-12-01 00:00:58.000000');
INSERT INTO "events" VALUES('ana','practice',11,'deal','{"value": "1b 3o 7e/6o 11c 6b"}','2026-12-01 00:00:59.000000');
INSERT INTO "events" VALUES('ana','practice',12,'play','{"value": "truco"}','2026-12-01 00:01:00.000000');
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
INSERT INTO "learners" VALUES('ana','de2ccd7c8858187e1c5d32f6c2bbac5412128caac7f09fd0e6db9d721ffdd350','2026-12-01 00:00:01.000000');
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
INSERT INTO "settings" VALUES('secret','033d2afa321ef46fc0bb123808c3df95f39ac8b09e54c9b4f075e0de41f0ef05');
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
CREATE INDEX ix_chairs_invited_id ON chairs (invited_id);
CREATE INDEX ix_chairs_player_id ON chairs (player_id);
CREATE INDEX ix_players_match_id ON players (match_id);
CREATE UNIQUE INDEX players_nickname ON players (room_id, nickname);
CREATE INDEX ix_chips_match_id ON chips (match_id);
CREATE UNIQUE INDEX chips_once ON chips (player_id, reason, "key");
CREATE INDEX ix_tournaments_room_id ON tournaments (room_id);
CREATE INDEX ix_entrants_player_id ON entrants (player_id);
CREATE INDEX ix_fixtures_match_id ON fixtures (match_id);
COMMIT;
