"""How much of a class list is read."""

from tutor.classroom.classes.model.classes import MAX_STUDENTS
from tutor.text.messages import tr

MAX_UNPACKED = 50 * 2**20
MAX_FILLED_ROWS = MAX_STUDENTS + 50  # with room for titles, headers and totals
MAX_COLUMNS = 256  # only marks lie further right
MAX_CELL = 1000
MAX_NAME = 200

TOO_BIG_UNPACKED = tr("The workbook unpacks to more than 50 MB. Keep only the class list in it.")
TOO_LONG = tr("The list has more than {limit} rows. Split it into classes.", limit=MAX_STUDENTS)
