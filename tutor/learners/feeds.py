"""What a page or a server can follow, to hear when it should look again."""

from tutor.store.changes import Heard as Heard
from tutor.store.changes import Listener as Listener
from tutor.store.changes import announce as announce

ROOM, MATCH, PLAYER = "room/", "match/", "player/"  # each is followed by an id
CLASS = "class/"  # its assignments
WORK = "work/"  # the attempts at one assignment
STUDENT = "student/"  # one of their attempts has begun, ended or been reopened
DOOR = "door"  # whether guests are welcome
