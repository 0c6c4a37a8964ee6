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
INSERT INTO "alembic_version" VALUES('0004');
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
INSERT INTO "assignments" VALUES('80067cdc637d','805810ff952e','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "slots": [], "deals": [{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["12o", "5o", "6o"], ["2c", "2e", "6c"]], "actions": []}, "seat": 0, "seed": "dump/2/bot", "par": null}, {"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["7c", "12o", "7e"], ["11c", "2c", "11b"]], "actions": []}, "seat": 1, "seed": "dump/9/bot", "par": null}], "lesson": null, "guides": 0}','[]','Hands',NULL,NULL,0,NULL,1,'best',1,'auto',0,'2027-03-08 12:00:00.000000');
INSERT INTO "assignments" VALUES('c4cdfa5971ed','805810ff952e','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "slots": [{"kind": "count", "difficulty": 1, "own": null}, {"kind": "which_wins", "difficulty": 1, "own": null}, {"kind": "count", "difficulty": 2, "own": null}, {"kind": "which_wins", "difficulty": 3, "own": null}], "deals": [], "lesson": null, "guides": 0}','[]','Exam',NULL,'2027-03-08 12:21:59.999000',0,NULL,1,'best',0,'auto',1,'2027-03-08 12:01:00.000000');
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
INSERT INTO "attempts" VALUES('80067cdc637d','baf0ab531168dd6c2b683fe800000000',1,'2027-03-08 12:00:00.000000','2027-03-08 12:00:00.000000',NULL,'[[0, 1, 1, 0]]',0.0);
INSERT INTO "attempts" VALUES('80067cdc637d','e11a61628f07d7b550a59ab7355599ba',1,'2027-03-08 12:00:00.000000','2027-03-08 12:00:00.000000',NULL,'[[0, 0.75, 1, 1]]',0.0);
INSERT INTO "attempts" VALUES('c4cdfa5971ed','baf0ab531168dd6c2b683fe800000000',1,'2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000','[[0, 1, null, 0], [1, 1, null, 0], [2, 0, "wrong_single", 0], [3, 1, null, 0]]',0.0);
INSERT INTO "attempts" VALUES('c4cdfa5971ed','e11a61628f07d7b550a59ab7355599ba',1,'2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000',NULL,'[[0, 1, null, 0]]',0.0);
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
INSERT INTO "changes" VALUES(1,'class/805810ff952e');
INSERT INTO "changes" VALUES(2,'work/80067cdc637d');
INSERT INTO "changes" VALUES(3,'door');
INSERT INTO "changes" VALUES(4,'work/80067cdc637d');
INSERT INTO "changes" VALUES(5,'student/baf0ab531168dd6c2b683fe800000000');
INSERT INTO "changes" VALUES(6,'work/80067cdc637d');
INSERT INTO "changes" VALUES(7,'work/80067cdc637d');
INSERT INTO "changes" VALUES(8,'work/80067cdc637d');
INSERT INTO "changes" VALUES(9,'work/80067cdc637d');
INSERT INTO "changes" VALUES(10,'work/80067cdc637d');
INSERT INTO "changes" VALUES(11,'work/80067cdc637d');
INSERT INTO "changes" VALUES(12,'work/80067cdc637d');
INSERT INTO "changes" VALUES(13,'work/80067cdc637d');
INSERT INTO "changes" VALUES(14,'work/80067cdc637d');
INSERT INTO "changes" VALUES(15,'student/e11a61628f07d7b550a59ab7355599ba');
INSERT INTO "changes" VALUES(16,'work/80067cdc637d');
INSERT INTO "changes" VALUES(17,'work/80067cdc637d');
INSERT INTO "changes" VALUES(18,'work/80067cdc637d');
INSERT INTO "changes" VALUES(19,'work/80067cdc637d');
INSERT INTO "changes" VALUES(20,'work/80067cdc637d');
INSERT INTO "changes" VALUES(21,'work/80067cdc637d');
INSERT INTO "changes" VALUES(22,'work/80067cdc637d');
INSERT INTO "changes" VALUES(23,'work/80067cdc637d');
INSERT INTO "changes" VALUES(24,'work/80067cdc637d');
INSERT INTO "changes" VALUES(25,'class/805810ff952e');
INSERT INTO "changes" VALUES(26,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(27,'door');
INSERT INTO "changes" VALUES(28,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(29,'student/baf0ab531168dd6c2b683fe800000000');
INSERT INTO "changes" VALUES(30,'door');
INSERT INTO "changes" VALUES(31,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(32,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(33,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(34,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(35,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(36,'student/baf0ab531168dd6c2b683fe800000000');
INSERT INTO "changes" VALUES(37,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(38,'student/e11a61628f07d7b550a59ab7355599ba');
INSERT INTO "changes" VALUES(39,'door');
INSERT INTO "changes" VALUES(40,'work/c4cdfa5971ed');
INSERT INTO "changes" VALUES(41,'work/c4cdfa5971ed');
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
INSERT INTO "classes" VALUES('805810ff952e','ea4c90ac16dd8722120feca48f0477f2','3B','America/Argentina/Buenos_Aires','ten','2027-03-08 12:00:00.000000');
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
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',0,'start','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "seats": 2, "learner": 0, "seed": "dump/2/bot", "index": 0, "opening": [["deal", {"mano": 0, "hands": ["12o 5o 6o", "2c 2e 6c"]}]]}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',1,'play','{"action": "envido"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',2,'play','{"action": "quiero"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',3,'play','{"action": "12o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',4,'play','{"action": "6c"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',5,'play','{"action": "5o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',6,'play','{"action": "2c"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',7,'play','{"action": "2e"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',8,'play','{"action": "6o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands',9,'hand_over','{"score": [2, 1], "credit": 1, "hints": 0, "errors": []}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/review/0',0,'start','{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["12o", "5o", "6o"], ["2c", "2e", "6c"]], "actions": ["envido", "quiero", "12o", "6c", "5o", "2c", "2e", "6o"]}, "seat": 0, "start": 0.49634693702287913, "end": 0.5349832134193276, "decisions": [{"at": 0, "action": "envido", "first_choice": "envido", "hinted": false, "moves": [{"action": "envido", "chance": 0.5341212339699268, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Es muy probable que ganes el envido.", "en": "You are very likely to win the envido.", "pt": "\u00c9 muito prov\u00e1vel que voc\u00ea ganhe o envido."}}, {"action": "12o", "chance": 0.5348342433571815, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "5o", "chance": 0.5360580831766129, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "real_envido", "chance": 0.5327380672097206, "lost": 0.005312026348638597, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "6o", "chance": 0.5347652360796928, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5338969901204109, "lost": 0.0, "verdict": 0, "bluff": true, "reasons": {}}, {"action": "falta_envido", "chance": 0.5238802414387465, "lost": 0.2954910895486461, "verdict": 2, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.4731293970461288, "lost": 1.9580697926336512, "verdict": 4, "bluff": false, "reasons": {}}], "point": 0.030525378617232812, "basis": "solved", "matters": 0.15}, {"at": 2, "action": "12o", "first_choice": "12o", "hinted": false, "moves": [{"action": "12o", "chance": 0.535169817467728, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con estas cartas, importa poco con cu\u00e1l sal\u00eds.", "en": "With these cards it matters little which goes first.", "pt": "Com estas cartas, importa pouco com qual voc\u00ea sai."}}, {"action": "6o", "chance": 0.5349832155041301, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "5o", "chance": 0.5349868536172927, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 0.0, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5185406522603253, "lost": 0.395047352089173, "verdict": 3, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}, {"at": 4, "action": "5o", "first_choice": "5o", "hinted": false, "moves": [{"action": "5o", "chance": 0.5350265626067455, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Te guard\u00e1s el 6 de oros para la tercera.", "en": "It keeps the 6 de oros hidden for the third trick.", "pt": "Voc\u00ea guarda o 6 de ouros para a terceira."}}, {"action": "6o", "chance": 0.5350241230394928, "lost": 7.99606988552484e-05, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 0.0014208386002935048, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5239134325529025, "lost": 0.3642505221232244, "verdict": 3, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}, {"at": 7, "action": "6o", "first_choice": "6o", "hinted": false, "moves": [{"action": "6o", "chance": 0.5349832136573721, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Si se juega, no pod\u00e9s ganar la mano. Ac\u00e1 una mentira no pasa tan seguido como para que convenga.", "en": "Played out, you cannot win the hand. A bluff would not be believed often enough.", "pt": "Se houver disputa, voc\u00ea n\u00e3o tem como ganhar a m\u00e3o. Aqui um blefe n\u00e3o cola o bastante para compensar."}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 7.802286409567232e-09, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5038385309586185, "lost": 1.0208165367829993, "verdict": 4, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/review/0',1,'tally','{"earned": 4.0, "counted": 4, "lapses": []}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',0,'start','{"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "seats": 2, "learner": 0, "seed": "dump/2/bot", "index": 0, "opening": [["deal", {"mano": 0, "hands": ["12o 5o 6o", "2c 2e 6c"]}]]}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',1,'hint','{"chair": 0, "step": 3}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',2,'play','{"action": "envido"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',3,'play','{"action": "quiero"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',4,'play','{"action": "12o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',5,'play','{"action": "6c"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',6,'play','{"action": "5o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',7,'play','{"action": "2c"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',8,'play','{"action": "2e"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',9,'play','{"action": "6o"}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands',10,'hand_over','{"score": [2, 1], "credit": 0.75, "hints": 1, "errors": []}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/review/0',0,'start','{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["12o", "5o", "6o"], ["2c", "2e", "6c"]], "actions": ["envido", "quiero", "12o", "6c", "5o", "2c", "2e", "6o"]}, "seat": 0, "start": 0.49634693702287913, "end": 0.5349832134193276, "decisions": [{"at": 0, "action": "envido", "first_choice": "envido", "hinted": true, "moves": [{"action": "envido", "chance": 0.5341212339699268, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Es muy probable que ganes el envido.", "en": "You are very likely to win the envido.", "pt": "\u00c9 muito prov\u00e1vel que voc\u00ea ganhe o envido."}}, {"action": "12o", "chance": 0.5348342433571815, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "5o", "chance": 0.5360580831766129, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "real_envido", "chance": 0.5327380672097206, "lost": 0.005312026348638597, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "6o", "chance": 0.5347652360796928, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5338969901204109, "lost": 0.0, "verdict": 0, "bluff": true, "reasons": {}}, {"action": "falta_envido", "chance": 0.5238802414387465, "lost": 0.2954910895486461, "verdict": 2, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.4731293970461288, "lost": 1.9580697926336512, "verdict": 4, "bluff": false, "reasons": {}}], "point": 0.030525378617232812, "basis": "solved", "matters": 0.15}, {"at": 2, "action": "12o", "first_choice": "12o", "hinted": false, "moves": [{"action": "12o", "chance": 0.535169817467728, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con estas cartas, importa poco con cu\u00e1l sal\u00eds.", "en": "With these cards it matters little which goes first.", "pt": "Com estas cartas, importa pouco com qual voc\u00ea sai."}}, {"action": "6o", "chance": 0.5349832155041301, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "5o", "chance": 0.5349868536172927, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 0.0, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5185406522603253, "lost": 0.395047352089173, "verdict": 3, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}, {"at": 4, "action": "5o", "first_choice": "5o", "hinted": false, "moves": [{"action": "5o", "chance": 0.5350265626067455, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Te guard\u00e1s el 6 de oros para la tercera.", "en": "It keeps the 6 de oros hidden for the third trick.", "pt": "Voc\u00ea guarda o 6 de ouros para a terceira."}}, {"action": "6o", "chance": 0.5350241230394928, "lost": 7.99606988552484e-05, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 0.0014208386002935048, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5239134325529025, "lost": 0.3642505221232244, "verdict": 3, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}, {"at": 7, "action": "6o", "first_choice": "6o", "hinted": false, "moves": [{"action": "6o", "chance": 0.5349832136573721, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Si se juega, no pod\u00e9s ganar la mano. Ac\u00e1 una mentira no pasa tan seguido como para que convenga.", "en": "Played out, you cannot win the hand. A bluff would not be believed often enough.", "pt": "Se houver disputa, voc\u00ea n\u00e3o tem como ganhar a m\u00e3o. Aqui um blefe n\u00e3o cola o bastante para compensar."}}, {"action": "mazo", "chance": 0.5349832134193276, "lost": 7.802286409567232e-09, "verdict": 1, "bluff": false, "reasons": {}}, {"action": "truco", "chance": 0.5038385309586185, "lost": 1.0208165367829993, "verdict": 4, "bluff": true, "reasons": {}}], "point": 0.030509578926790237, "basis": "solved", "matters": 0.15}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/review/0',1,'tally','{"earned": 3.0, "counted": 3, "lapses": []}','2027-03-08 12:00:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',0,'start','{"questions": [{"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6e", "2c", "2e"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "11e"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2b", "11o", "5c"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1o", "2o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}], "lang": "en"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',1,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["6e", "2c", "2e"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, "answer": "28", "right_answers": ["28"], "correct": true, "mistake": null, "guess": 0.1, "item": 0, "lang": "en", "hints": 0}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',2,'next','{}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',3,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "11e"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, "answer": "1c", "right_answers": ["1c"], "correct": true, "mistake": null, "guess": 0.3333333333333333, "item": 1, "lang": "en", "hints": 0}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',4,'next','{}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',5,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["2b", "11o", "5c"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, "answer": "0", "right_answers": ["5"], "correct": false, "mistake": "wrong_single", "guess": 0.1, "item": 2, "lang": "en", "hints": 0}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',6,'next','{}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',7,'answer','{"question": {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1o", "2o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, "answer": "2o", "right_answers": ["2o"], "correct": true, "mistake": null, "guess": 0.3333333333333333, "item": 3, "lang": "en", "hints": 0}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions',8,'next','{}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/c4cdfa5971ed/1/questions',0,'start','{"questions": [{"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "1b", "12o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "which_wins", "skill": "ladder", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["3o", "10e"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "count", "skill": "counting", "difficulty": 2, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1b", "10e", "7o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, {"kind": "which_wins", "skill": "ladder", "difficulty": 3, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["1c", "1o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}], "lang": "en"}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/c4cdfa5971ed/1/questions',1,'answer','{"question": {"kind": "count", "skill": "counting", "difficulty": 1, "rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "hands": [["7o", "1b", "12o"]], "actions": [], "seat": 0, "score": [0, 0], "key": null}, "answer": "27", "right_answers": ["27"], "correct": true, "mistake": null, "guess": 0.1, "item": 0, "lang": "en", "hints": 0}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('e11a61628f07d7b550a59ab7355599ba','work/c4cdfa5971ed/1/questions',2,'next','{}','2027-03-08 12:01:00.000000');
INSERT INTO "events" VALUES('guest','rules',0,'start','{"target": 15, "flor": false, "falta": "match", "mazo_penalty": false}','2027-03-08 12:01:00.000000');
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
	created_at DATETIME NOT NULL, seen_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "learners" VALUES('baf0ab531168dd6c2b683fe800000000',NULL,'2027-03-08 12:00:00.000000','2027-03-08 12:01:00.000000');
INSERT INTO "learners" VALUES('baf0ab531168dd6c2b683fe800000001',NULL,'2027-03-08 12:00:00.000000','2027-03-08 12:01:00.000000');
INSERT INTO "learners" VALUES('baf0ab531168dd6c2b683fe800000002',NULL,'2027-03-08 12:00:00.000000','2027-03-08 12:01:00.000000');
INSERT INTO "learners" VALUES('e11a61628f07d7b550a59ab7355599ba',NULL,'2027-03-08 12:00:00.000000','2027-03-08 12:01:00.000000');
INSERT INTO "learners" VALUES('guest',NULL,'2027-03-08 12:01:00.000000','2027-03-08 12:01:00.000000');
CREATE TABLE match_events (
	match_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	data JSON NOT NULL, 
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
INSERT INTO "rooms" VALUES('guests',NULL,0,0,0);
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
INSERT INTO "settings" VALUES('secret','09cb2f63666bbe907baf2e3e8cfee443df4ddc02e620b4a1cbf0e2daf05e95be');
INSERT INTO "settings" VALUES('pruned','2027-03-08T12:01:00+00:00');
CREATE TABLE sign_ins (
	id VARCHAR NOT NULL, 
	teacher_id VARCHAR, 
	student_id VARCHAR, 
	expires_at DATETIME NOT NULL, longest_until DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(teacher_id) REFERENCES teachers (id) ON DELETE CASCADE, 
	FOREIGN KEY(student_id) REFERENCES students (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('970dcf446dca5c3e37fb129920e6478c6148d3799bdabadcfeb3dd56e8589b8c','ea4c90ac16dd8722120feca48f0477f2',NULL,'2027-09-04 12:00:00.000000',NULL);
INSERT INTO "sign_ins" VALUES('aaf2b93b735708aed681861254f6050a5ce7863e8beae07eacf7874b82a45ebc',NULL,'baf0ab531168dd6c2b683fe800000000','2027-03-08 12:32:00.000000','2027-03-09 00:01:00.000000');
CREATE TABLE students (
	id VARCHAR NOT NULL, 
	class_id VARCHAR NOT NULL, 
	person JSON NOT NULL, 
	code_salt VARCHAR NOT NULL, 
	code_hash VARCHAR NOT NULL, 
	joined_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES learners (id) ON DELETE CASCADE, 
	FOREIGN KEY(class_id) REFERENCES classes (id)
);
INSERT INTO "students" VALUES('baf0ab531168dd6c2b683fe800000000','805810ff952e','{"name": "Ana Paz", "surname": "", "email": "ana@school.example", "id": "", "login": "", "canvas_id": "", "section": "", "namesake": 1, "corrections": {"email": ""}}','14e5ab16bc1ff8157b1ee9cb821c7e8c','33b09857a046c9f4cdebf26cdd53146d625c8b949afb978d2f246a095fd0f802','2027-03-08 12:01:00.000000');
INSERT INTO "students" VALUES('baf0ab531168dd6c2b683fe800000001','805810ff952e','{"name": "Beto Sosa", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": "", "namesake": 0, "corrections": {}}','440a1fad001936727c9f18f5f4e0ff85','14aa6b7c5bc3d5fa82095ddb2b5ebc73a8cef15ef888a7bbc1e0555da191d0bc',NULL);
INSERT INTO "students" VALUES('baf0ab531168dd6c2b683fe800000002','805810ff952e','{"name": "Cora Ruiz", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": "", "namesake": 0, "corrections": {}}','c26200f165d9898f65dd6a1f75cf831f','6779d4d972dae0b8831289a2a0f15e3192a1bf94d46920f56ff6575cdf2d2025',NULL);
INSERT INTO "students" VALUES('e11a61628f07d7b550a59ab7355599ba','805810ff952e','{"name": "Ana Paz", "surname": "", "email": "", "id": "", "login": "", "canvas_id": "", "section": "", "namesake": 2, "corrections": {}}','dbf1c47718e5f94cba1a671641ea8e5a','e741dabb826230ead0363074ac17bb7b91ff79e3fcb95378238560041f71b385',NULL);
CREATE TABLE summaries (
	learner_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	data JSON NOT NULL, 
	PRIMARY KEY (learner_id, name), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
CREATE TABLE teachers (
	id VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "teachers" VALUES('ea4c90ac16dd8722120feca48f0477f2','marta','marta','$argon2id$v=19$m=65536,t=3,p=4$FZpJhfaeAsw7KD2Z82ZPZA$s8PmxB8LV5VscD/2S8FH6xJF4EP6JRjSGFH2kPzYVV0','2027-03-08 12:00:00.000000');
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
CREATE TABLE unpaid (
	learner_id VARCHAR NOT NULL, 
	activity VARCHAR NOT NULL, 
	due_at DATETIME, 
	stamp VARCHAR NOT NULL, 
	PRIMARY KEY (learner_id, activity), 
	FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "unpaid" VALUES('baf0ab531168dd6c2b683fe800000000','work/80067cdc637d/1/hands','1970-01-01 00:00:00.000000','169c554d');
INSERT INTO "unpaid" VALUES('e11a61628f07d7b550a59ab7355599ba','work/80067cdc637d/1/hands','1970-01-01 00:00:00.000000','1d697b56');
INSERT INTO "unpaid" VALUES('baf0ab531168dd6c2b683fe800000000','work/c4cdfa5971ed/1/questions','1970-01-01 00:00:00.000000','c2ec97a0');
INSERT INTO "unpaid" VALUES('e11a61628f07d7b550a59ab7355599ba','work/c4cdfa5971ed/1/questions','1970-01-01 00:00:00.000000','cc5b1350');
CREATE TABLE variants (
	assignment_id VARCHAR NOT NULL, 
	questions JSON NOT NULL, 
	PRIMARY KEY (assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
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
CREATE INDEX events_by_time ON events (learner_id, at, kind);
CREATE INDEX unpaid_due ON unpaid (learner_id, due_at);
CREATE INDEX chips_sums ON chips (player_id, amount, experience);
COMMIT;
