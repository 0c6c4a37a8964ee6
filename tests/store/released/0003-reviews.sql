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
INSERT INTO "chairs" VALUES('7ed4d57b1e2feb89',0,'ana',NULL,NULL,0);
INSERT INTO "chairs" VALUES('7ed4d57b1e2feb89',1,'beto',NULL,NULL,0);
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	topic VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "changes" VALUES(1,'room/guests');
INSERT INTO "changes" VALUES(2,'room/guests');
INSERT INTO "changes" VALUES(3,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(4,'player/ana');
INSERT INTO "changes" VALUES(5,'room/guests');
INSERT INTO "changes" VALUES(6,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(7,'player/ana');
INSERT INTO "changes" VALUES(8,'player/beto');
INSERT INTO "changes" VALUES(9,'room/guests');
INSERT INTO "changes" VALUES(10,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(11,'player/ana');
INSERT INTO "changes" VALUES(12,'player/beto');
INSERT INTO "changes" VALUES(13,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(14,'player/ana');
INSERT INTO "changes" VALUES(15,'player/beto');
INSERT INTO "changes" VALUES(16,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(17,'player/ana');
INSERT INTO "changes" VALUES(18,'player/beto');
INSERT INTO "changes" VALUES(19,'match/7ed4d57b1e2feb89');
INSERT INTO "changes" VALUES(20,'player/ana');
INSERT INTO "changes" VALUES(21,'player/beto');
INSERT INTO "changes" VALUES(22,'room/guests');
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
INSERT INTO "events" VALUES('ana','practice',0,'start','{"seed": "", "hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["1e", "1b", "7e"], ["4c", "5o", "6b"]], "actions": []}, "own_count": false}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','practice',1,'play','{"value": "1e"}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','practice',2,'play','{"value": "truco"}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','practice',3,'play','{"value": "no_quiero"}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','practice',4,'hand_over','{"score": [0, 1]}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/cfdddb12df302e434d47',0,'start','{"hand": {"rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["5b", "6b", "12e"], ["5o", "6e", "6o"]], "actions": ["mazo"]}, "seat": 1, "start": 0.5064492919482291, "end": 0.548043617978692, "decisions": [], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/cfdddb12df302e434d47',1,'tally','{"earned": 0, "counted": 0, "lapses": []}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/9cd7c497ff614a75cd25',0,'start','{"hand": {"rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [1, 0], "hands": [["11o", "11e", "2e"], ["12b", "1o", "6b"]], "actions": ["falta_envido", "quiero"]}, "seat": 0, "start": 0.548043617978692, "end": 0.0, "decisions": [{"at": 0, "action": "falta_envido", "first_choice": "falta_envido", "hinted": false, "moves": [{"action": "2e", "chance": 0.51881, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Es tu mejor carta para hacer la primera, que despu\u00e9s define cualquier parda.", "en": "It is your best chance of the first trick, whose winner also wins any later tie.", "pt": "\u00c9 a sua melhor carta para fazer a primeira, que depois decide qualquer parda."}}, {"action": "envido", "chance": 0.5188, "lost": 0.0001811894347573021, "verdict": 0, "bluff": true, "reasons": {"es": "Una mentira, que rinde cuando tu rival te cree y no quiere. Con 22 les gan\u00e1s a pocos de los tantos con que te van a querer.", "en": "A bluff, which pays when your rival believes you and refuses. Your 22 beats few of the counts that would accept.", "pt": "Um blefe, que rende quando o advers\u00e1rio acredita e recusa. Com 22, voc\u00ea perde para a maioria dos que aceitariam."}}, {"action": "real_envido", "chance": 0.5188, "lost": 0.0001811894347573021, "verdict": 0, "bluff": true, "reasons": {"es": "Una mentira, que rinde cuando tu rival te cree y no quiere. Con 22 les gan\u00e1s a pocos de los tantos con que te van a querer.", "en": "A bluff, which pays when your rival believes you and refuses. Your 22 beats few of the counts that would accept.", "pt": "Um blefe, que rende quando o advers\u00e1rio acredita e recusa. Com 22, voc\u00ea perde para a maioria dos que aceitariam."}}, {"action": "11o", "chance": 0.51844, "lost": 0.006704009086050352, "verdict": 0, "bluff": false, "reasons": {"es": "Si sal\u00eds con la baja, te guard\u00e1s el 2 de espadas y mostr\u00e1s poco.", "en": "Leading low saves your 2 de espadas for later, and shows your rival little.", "pt": "Saindo com a baixa, voc\u00ea guarda o 2 de espadas e mostra pouco ao advers\u00e1rio."}}, {"action": "11e", "chance": 0.51844, "lost": 0.006704009086050352, "verdict": 0, "bluff": false, "reasons": {"es": "Si sal\u00eds con la baja, te guard\u00e1s el 2 de espadas y mostr\u00e1s poco.", "en": "Leading low saves your 2 de espadas for later, and shows your rival little.", "pt": "Saindo com a baixa, voc\u00ea guarda o 2 de espadas e mostra pouco ao advers\u00e1rio."}}, {"action": "truco", "chance": 0.51227, "lost": 0.1184978903318147, "verdict": 1, "bluff": false, "reasons": {"es": "Con tu 2 de espadas y tu 11 de oros, gan\u00e1s la mano m\u00e1s o menos la mitad de las veces. Cantando sum\u00e1s otra forma de ganar: que tu rival no quiera.", "en": "With your 2 de espadas and your 11 de oros, you win the hand about half the time. Betting adds a second way to win: your rival may refuse.", "pt": "Com o seu 2 de espadas e o seu 11 de ouros, voc\u00ea ganha a m\u00e3o mais ou menos metade das vezes. Cantar abre mais um jeito de ganhar: o advers\u00e1rio pode recusar."}}, {"action": "mazo", "chance": 0.50704, "lost": 0.21325996471031416, "verdict": 2, "bluff": false, "reasons": {"es": "Con tu 2 de espadas y tu 11 de oros, gan\u00e1s la mano m\u00e1s o menos la mitad de las veces. Irte al mazo es regalar 1 punto; rinde m\u00e1s quedarse.", "en": "With your 2 de espadas and your 11 de oros, you win the hand about half the time. Folding gives away 1 point for certain, and staying in does better.", "pt": "Com o seu 2 de espadas e o seu 11 de ouros, voc\u00ea ganha a m\u00e3o mais ou menos metade das vezes. Ir ao baralho \u00e9 dar 1 tento de presente; ficar rende mais."}}, {"action": "falta_envido", "chance": 0.4752, "lost": 0.7901671249801903, "verdict": 3, "bluff": true, "reasons": {"es": "Una mentira que arriesga el partido y no funciona tan seguido como para que convenga. Con 22 les gan\u00e1s a pocos de los tantos con que te van a querer.", "en": "A bluff that risks the match, and does not work often enough to pay. Your 22 beats few of the counts that would accept.", "pt": "Um blefe que arrisca a partida e d\u00e1 certo t\u00e3o pouco que n\u00e3o compensa. Com 22, voc\u00ea perde para a maioria dos que aceitariam."}}], "point": 0.05519085598643869, "basis": "solved"}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/9cd7c497ff614a75cd25',1,'tally','{"earned": 0.2746427511832816, "counted": 1, "lapses": [["envido_overbid", 0, 3]]}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/22114c10781e277dfeb0',0,'start','{"hand": {"rules": {"target": 30, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["1e", "1b", "7e"], ["4c", "5o", "6b"]], "actions": ["1e", "truco", "no_quiero"]}, "seat": 0, "start": 0.4965976248495281, "end": 0.47361723287031054, "decisions": [{"at": 0, "action": "1e", "first_choice": "1e", "hinted": false, "moves": [{"action": "real_envido", "chance": 0.57632, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con 28, es muy probable que ganes el envido. Aprovech\u00e1 y jug\u00e1 por 3 puntos.", "en": "With 28, you are very likely to win the envido. Make the most of it, and play for 3 points.", "pt": "Com 28, \u00e9 muito prov\u00e1vel que voc\u00ea ganhe o envido. Aproveite e jogue valendo 3 tentos."}}, {"action": "envido", "chance": 0.57558, "lost": 0.024842221995987474, "verdict": 0, "bluff": false, "reasons": {}}, {"action": "7e", "chance": 0.57126, "lost": 0.16986708554011576, "verdict": 2, "bluff": false, "reasons": {}}, {"action": "1e", "chance": 0.57074, "lost": 0.18732378207783376, "verdict": 2, "bluff": false, "reasons": {"es": "As\u00ed se te pasa el turno del tanto: primero cant\u00e1 real envido. Con 28, es muy probable que ganes el envido.", "en": "It gives up your turn to open the envido: call real envido first. With 28, you are very likely to win the envido.", "pt": "Assim voc\u00ea perde a vez de abrir o envido: primeiro cante real envido. Com 28, \u00e9 muito prov\u00e1vel que voc\u00ea ganhe o envido."}}, {"action": "truco", "chance": 0.57061, "lost": 0.19168795621226606, "verdict": 2, "bluff": false, "reasons": {}}, {"action": "1b", "chance": 0.57047, "lost": 0.19638783604934154, "verdict": 2, "bluff": false, "reasons": {}}, {"action": "falta_envido", "chance": 0.5278, "lost": 1.6288440692502595, "verdict": 4, "bluff": false, "reasons": {}}, {"action": "mazo", "chance": 0.47362, "lost": 3.447697566199541, "verdict": 4, "bluff": false, "reasons": {}}], "point": 0.02978799561969936, "basis": "solved"}, {"at": 2, "action": "no_quiero", "first_choice": "no_quiero", "hinted": false, "moves": [{"action": "retruco", "chance": 0.57248, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con tu 1 de espadas en la mesa, el 1 de bastos y el 7 de espadas por tirar, la mano es tuya si la jug\u00e1s bien. Aprovech\u00e1 y jug\u00e1 por 3 puntos.", "en": "With your 1 de espadas on the table, the 1 de bastos and the 7 de espadas in hand, the hand is yours if you play it right. Make the most of it, and play for 3 points.", "pt": "Com o seu 1 de espadas na mesa, o 1 de paus e o 7 de espadas para jogar, a m\u00e3o \u00e9 sua, se voc\u00ea jogar direito. Aproveite e jogue valendo 3 tentos."}}, {"action": "quiero", "chance": 0.57054, "lost": 0.04756345315689827, "verdict": 1, "bluff": false, "reasons": {"es": "Con tu 1 de espadas en la mesa, el 1 de bastos y el 7 de espadas por tirar, la mano es tuya si la jug\u00e1s bien. Si solo quer\u00e9s, no mostr\u00e1s lo que ten\u00e9s y te qued\u00e1s con el quiero.", "en": "With your 1 de espadas on the table, the 1 de bastos and the 7 de espadas in hand, the hand is yours if you play it right. Just accepting hides your strength, and leaves you the right to raise.", "pt": "Com o seu 1 de espadas na mesa, o 1 de paus e o 7 de espadas para jogar, a m\u00e3o \u00e9 sua, se voc\u00ea jogar direito. S\u00f3 aceitando, voc\u00ea esconde a sua for\u00e7a e fica com o quero."}}, {"action": "no_quiero", "chance": 0.47362, "lost": 1.6743932881912678, "verdict": 4, "bluff": false, "reasons": {"es": "Con tu 1 de espadas en la mesa, el 1 de bastos y el 7 de espadas por tirar, la mano es tuya si la jug\u00e1s bien. No querer es regalar 1 punto cuando llev\u00e1s las de ganar.", "en": "With your 1 de espadas on the table, the 1 de bastos and the 7 de espadas in hand, the hand is yours if you play it right. Refusing pays your rival 1 point when you are the favourite.", "pt": "Com o seu 1 de espadas na mesa, o 1 de paus e o 7 de espadas para jogar, a m\u00e3o \u00e9 sua, se voc\u00ea jogar direito. Recusar \u00e9 dar 1 tento de presente quando a vantagem \u00e9 sua."}}, {"action": "mazo", "chance": 0.47362, "lost": 1.6743932881912678, "verdict": 4, "bluff": false, "reasons": {"es": "Irte al mazo es lo mismo que decir \u00abno quiero\u00bb. No querer es regalar 1 punto cuando llev\u00e1s las de ganar.", "en": "Folding is the same as \u201cno quiero\u201d. Refusing pays your rival 1 point when you are the favourite.", "pt": "Ir ao baralho \u00e9 o mesmo que dizer \u201cn\u00e3o quero\u201d. Recusar \u00e9 dar 1 tento de presente quando a vantagem \u00e9 sua."}}], "point": 0.02978799561969936, "basis": "estimated"}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','review/22114c10781e277dfeb0',1,'tally','{"earned": 0.8264145105895375, "counted": 2, "lapses": [["envido_missed", 0, 2], ["truco_refused", 2, 4]]}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','learnt',0,'start','{}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','learnt',1,'learnt','{"hand": "review/22114c10781e277dfeb0", "at": 2}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('ana','learnt',2,'learnt','{"hand": "review/9cd7c497ff614a75cd25", "at": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','review/4e2c065d632a9a3c534c',0,'start','{"hand": {"rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [0, 0], "hands": [["5b", "6b", "12e"], ["5o", "6e", "6o"]], "actions": ["mazo"]}, "seat": 0, "start": 0.4935507080517709, "end": 0.45195638202130795, "decisions": [{"at": 0, "action": "mazo", "first_choice": "mazo", "hinted": false, "moves": [{"action": "envido", "chance": 0.57332, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con 31, es muy probable que ganes el envido. Aprovech\u00e1 y jug\u00e1 por 2 puntos.", "en": "With 31, you are very likely to win the envido. Make the most of it, and play for 2 points.", "pt": "Com 31, \u00e9 muito prov\u00e1vel que voc\u00ea ganhe o envido. Aproveite e jogue valendo 2 tentos."}}, {"action": "12e", "chance": 0.57331, "lost": 0.0001835609194513866, "verdict": 0, "bluff": false, "reasons": {"es": "Es tu mejor carta para hacer la primera, que despu\u00e9s define cualquier parda. Callarte con 31 es ir a la pesca, por si tu rival canta envido.", "en": "It is your best chance of the first trick, whose winner also wins any later tie. Keeping quiet with 31 sets a trap, in case your rival calls envido.", "pt": "\u00c9 a sua melhor carta para fazer a primeira, que depois decide qualquer parda. N\u00e3o cantar com 31 \u00e9 armar uma cilada, caso o advers\u00e1rio cante envido."}}, {"action": "real_envido", "chance": 0.57187, "lost": 0.026616333320277834, "verdict": 0, "bluff": false, "reasons": {"es": "Con 31, es muy probable que ganes el envido. Aprovech\u00e1 y jug\u00e1 por 3 puntos.", "en": "With 31, you are very likely to win the envido. Make the most of it, and play for 3 points.", "pt": "Com 31, \u00e9 muito prov\u00e1vel que voc\u00ea ganhe o envido. Aproveite e jogue valendo 3 tentos."}}, {"action": "5b", "chance": 0.57001, "lost": 0.06075866433801157, "verdict": 1, "bluff": false, "reasons": {"es": "Si sal\u00eds con la baja, te guard\u00e1s el 12 de espadas y mostr\u00e1s poco. Callarte con 31 es ir a la pesca, por si tu rival canta envido.", "en": "Leading low saves your 12 de espadas for later, and shows your rival little. Keeping quiet with 31 sets a trap, in case your rival calls envido.", "pt": "Saindo com a baixa, voc\u00ea guarda o 12 de espadas e mostra pouco ao advers\u00e1rio. N\u00e3o cantar com 31 \u00e9 armar uma cilada, caso o advers\u00e1rio cante envido."}}, {"action": "6b", "chance": 0.56949, "lost": 0.0703038321494205, "verdict": 1, "bluff": false, "reasons": {"es": "Con esa pod\u00e9s hacer la primera, y te guard\u00e1s el 12 de espadas. Callarte con 31 es ir a la pesca, por si tu rival canta envido.", "en": "It may take the first trick, and it saves your 12 de espadas for later. Keeping quiet with 31 sets a trap, in case your rival calls envido.", "pt": "Com essa voc\u00ea pode fazer a primeira, e ainda guarda o 12 de espadas. N\u00e3o cantar com 31 \u00e9 armar uma cilada, caso o advers\u00e1rio cante envido."}}, {"action": "truco", "chance": 0.56918, "lost": 0.07599422065237679, "verdict": 1, "bluff": true, "reasons": {"es": "Una mentira, que rinde cuando tu rival te cree y no quiere. Con tu 12 de espadas y tu 6 de bastos, rara vez gan\u00e1s la mano.", "en": "A bluff, which pays when your rival believes you and refuses. With your 12 de espadas and your 6 de bastos, you rarely win the hand.", "pt": "Um blefe, que rende quando o advers\u00e1rio acredita e recusa. Com o seu 12 de espadas e o seu 6 de paus, voc\u00ea raramente ganha a m\u00e3o."}}, {"action": "falta_envido", "chance": 0.56796, "lost": 0.09838865282529924, "verdict": 1, "bluff": false, "reasons": {"es": "Con 31, es muy probable que ganes el envido. Aprovech\u00e1 y jug\u00e1 por el partido.", "en": "With 31, you are very likely to win the envido. Make the most of it, and play for the match.", "pt": "Com 31, \u00e9 muito prov\u00e1vel que voc\u00ea ganhe o envido. Aproveite e jogue valendo a partida."}}, {"action": "mazo", "chance": 0.45196, "lost": 2.2276953184474353, "verdict": 4, "bluff": false, "reasons": {"es": "Con tu 12 de espadas y tu 6 de bastos, rara vez gan\u00e1s la mano. Irte al mazo es regalar 1 punto; rinde m\u00e1s quedarse.", "en": "With your 12 de espadas and your 6 de bastos, you rarely win the hand. Folding gives away 1 point for certain, and staying in does better.", "pt": "Com o seu 12 de espadas e o seu 6 de paus, voc\u00ea raramente ganha a m\u00e3o. Ir ao baralho \u00e9 dar 1 tento de presente; ficar rende mais."}}], "point": 0.05447782692499459, "basis": "solved"}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','review/4e2c065d632a9a3c534c',1,'tally','{"earned": 0.023847353280717232, "counted": 1, "lapses": [["folded", 0, 4]]}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','review/afc49e8ab081b8468088',0,'start','{"hand": {"rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "score": [1, 0], "hands": [["11o", "11e", "2e"], ["12b", "1o", "6b"]], "actions": ["falta_envido", "quiero"]}, "seat": 1, "start": 0.45195638202130795, "end": 1.0, "decisions": [{"at": 1, "action": "quiero", "first_choice": "quiero", "hinted": false, "moves": [{"action": "no_quiero", "chance": 0.38263, "lost": 0.0, "verdict": 0, "bluff": false, "reasons": {"es": "Con 26, lo m\u00e1s probable es que ganes el envido contra alguien que canta falta envido. Est\u00e1 parejo: entregar 1 punto rinde casi lo mismo que arriesgar el partido.", "en": "With 26, you will probably win the envido against a rival who calls falta envido. It is close: giving up 1 point is about as good as risking the match.", "pt": "Com 26, o mais prov\u00e1vel \u00e9 que voc\u00ea ganhe o envido contra algu\u00e9m que canta falta envido. Est\u00e1 parelho: entregar 1 tento rende quase o mesmo que arriscar a partida."}}, {"action": "quiero", "chance": 0.38262, "lost": 0.00018118943475830792, "verdict": 0, "bluff": false, "reasons": {"es": "Con 26, lo m\u00e1s probable es que ganes el envido contra alguien que canta falta envido. Est\u00e1 parejo: arriesgar el partido rinde casi lo mismo que entregar 1 punto.", "en": "With 26, you will probably win the envido against a rival who calls falta envido. It is close: risking the match is about as good as giving up 1 point.", "pt": "Com 26, o mais prov\u00e1vel \u00e9 que voc\u00ea ganhe o envido contra algu\u00e9m que canta falta envido. Est\u00e1 parelho: arriscar a partida rende quase o mesmo que entregar 1 tento."}}, {"action": "mazo", "chance": 0.32612, "lost": 0.526950747909087, "verdict": 3, "bluff": false, "reasons": {}}], "point": 0.05519085598643869, "basis": "estimated"}], "signs": [], "own_from": 0, "partner_from": 0, "timeouts": 0}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','review/afc49e8ab081b8468088',1,'tally','{"earned": 0, "counted": 0, "lapses": []}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','learnt',0,'start','{}','2027-03-08 12:00:04.000000');
INSERT INTO "events" VALUES('beto','learnt',1,'learnt','{"hand": "review/4e2c065d632a9a3c534c", "at": 0}','2027-03-08 12:00:04.000000');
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
INSERT INTO "learners" VALUES('ana',NULL,'2027-03-08 12:00:00.000000');
INSERT INTO "learners" VALUES('beto',NULL,'2027-03-08 12:00:00.000000');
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
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',0,'start','{"version": 1, "seed": "c324c9859b810e766ec9d28663ca828d"}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',1,'deal','{"mano": 1, "hands": ["5b 6b 12e", "5o 6e 6o"]}','[]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',2,'play','{"chair": 1, "action": "mazo", "by": "person"}','[0, 1]','2027-03-08 12:00:00.000000');
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',3,'deal','{"mano": 0, "hands": ["11o 11e 2e", "12b 1o 6b"]}','[]','2027-03-08 12:00:04.000000');
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',4,'play','{"chair": 0, "action": "falta_envido", "by": "person"}','[0, 1]','2027-03-08 12:00:04.000000');
INSERT INTO "match_events" VALUES('7ed4d57b1e2feb89',5,'play','{"chair": 1, "action": "quiero", "by": "person"}','[0, 1]','2027-03-08 12:00:04.000000');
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
INSERT INTO "matches" VALUES('7ed4d57b1e2feb89','guests','RFC6FW','{"seats": 2, "rules": {"target": 12, "flor": false, "falta": "match", "mazo_penalty": false}, "games": 1, "private": false, "turbo": false, "hints": false, "stake": 0}','ana',0,NULL,'2027-03-08 12:00:00.000000',6,'over','{"score": [1, 12], "won": [0, 1], "points": [1, 12], "winner": 1, "leaver": null}',NULL,'2027-03-08 12:00:04.000000');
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
INSERT INTO "players" VALUES('ana','guests','Guanaco 74','7ed4d57b1e2feb89');
INSERT INTO "players" VALUES('beto','guests','Yaguareté 34','7ed4d57b1e2feb89');
CREATE TABLE presence (
	player_id VARCHAR NOT NULL, 
	server_id VARCHAR NOT NULL, 
	PRIMARY KEY (player_id, server_id), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(server_id) REFERENCES servers (id) ON DELETE CASCADE
);
INSERT INTO "presence" VALUES('ana','bde074d76a86ad7a');
INSERT INTO "presence" VALUES('beto','bde074d76a86ad7a');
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
INSERT INTO "servers" VALUES('bde074d76a86ad7a','2027-03-08 12:00:04.000000');
CREATE TABLE settings (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('secret','e6954726a50568cdf550af01d385cfbcfa940c670dfaba253757a5723ba5fb1f');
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
CREATE INDEX ix_matches_due_at ON matches (due_at);
CREATE INDEX ix_matches_host_id ON matches (host_id);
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
