"""Which files reach the device, and which of them may come after the first question.

Paths are relative to the folder of the standard library, which holds everything else too. A
pattern that matches a folder takes all that is in it.
"""

import re
from collections.abc import Callable
from fnmatch import translate


def _any_of(patterns: str) -> Callable[[str], bool]:
    either = "|".join(translate(each + end) for each in patterns.split() for end in ("", "/*"))
    matcher = re.compile(either)
    return lambda path: bool(matcher.match(path))


_never_used = _any_of("""
    *.dist-info *.pyi *.typed *.pyx *.pxd *.ini *.pc *.h *.c *.a *.md */LICENSE* */README*
    */tests */testing site-packages markupsafe/*.so ctypes/macholib
    __hello__.py __phello__ antigravity.py this.py
    alembic/templates babel/messages babel/locale-data tzdata/zoneinfo tzdata/zones
    numpy/f2py numpy/_pyinstaller numpy/conftest.py numpy/random/_examples numpy/_core/include
    numpy/_core/*_tests.*.so numpy/_core/_simd.*.so
""")
_used_after_all = _any_of("""
    babel/locale-data/root.dat
    babel/locale-data/e[ns].dat babel/locale-data/pt.dat
    babel/locale-data/en_001.dat babel/locale-data/en_GB.dat
    babel/locale-data/es_419.dat babel/locale-data/es_AR.dat babel/locale-data/pt_BR.dat
    tzdata/zoneinfo/__init__.py tzdata/zoneinfo/UTC tzdata/zoneinfo/America/__init__.py
    tzdata/zoneinfo/America/Argentina/__init__.py tzdata/zoneinfo/America/Argentina/Buenos_Aires
""")
ZONES = b"America/Argentina/Buenos_Aires\nUTC\n"  # tzdata's list of what is left of it

# Naming too much here costs only a wait for the later packs, which a test looks for.
_seldom_used = _any_of("""
    alembic mako markupsafe fsrs/optimizer.py babel/support.py traitlets/config
    sqlalchemy/dialects/mssql sqlalchemy/dialects/mysql sqlalchemy/dialects/oracle
    sqlalchemy/dialects/postgresql sqlalchemy/ext
    _ast_unparse.py _pydatetime.py _pyio.py _pyrepl argparse.py bdb.py cProfile.py cmd.py code.py
    compileall.py configparser.py ctypes doctest.py filecmp.py fileinput.py ftplib.py http
    imaplib.py mailbox.py modulefinder.py multiprocessing netrc.py optparse.py pdb.py
    pickletools.py plistlib.py poplib.py profile.py pstats.py pyclbr.py pydoc.py runpy.py shelve.py
    smtplib.py socketserver.py stringprep.py symtable.py tabnanny.py tarfile.py timeit.py tomllib
    trace.py tracemalloc.py unittest wave.py wsgiref xmlrpc zipapp.py */__main__.py
    asyncio/proactor_events.py asyncio/tools.py asyncio/windows_*.py concurrent/interpreters
    concurrent/futures/process.py email/[a-z]* email/_[a-z]* logging/config.py logging/handlers.py
    pyodide/console.py pyodide/http urllib/request.py urllib/robotparser.py xml/dom xml/sax
    encodings/cp[!4]*.py encodings/mac_*.py encodings/iso*.py encodings/koi*.py
""")

_server_only = _any_of("""
    tutor/server tutor/cli tutor/site/build tutor/coach/training tutor/lessons */__pycache__ */.*
    tutor/classroom/exports tutor/classroom/roster tutor/classroom/routes.py
    tutor/multiplayer/teacher */assigning.py */charts_and_mistakes.py */compose_quiz.py
    */question_editor.py */teacher_view.py
""")
_OUR_KINDS = (".py", ".mo", ".svg", ".json", ".jsonl", ".npz", ".wasm")
_coach_tables = _any_of("*/cards-*.npz */policy_net.npz")


def library_pack(path: str) -> str | None:
    """The pack for a file of a wheel or of the standard library, if it is shipped."""
    if _never_used(path) and not _used_after_all(path):
        return None
    if path.startswith("numpy/"):
        return "numpy"
    return "more-libraries" if _seldom_used(path) else "libraries"


def own_pack(path: str) -> str | None:
    """The pack for a file of ours, if it is shipped."""
    if path.endswith((".css", ".js")):  # the assets' address is a digest of every one
        return "tutor"
    if _server_only(path) or not path.endswith(_OUR_KINDS):
        return None
    return "tables" if _coach_tables(path) else "tutor"


def stays_source(path: str) -> bool:
    """Migrations are found and run by their files' names."""
    return path.startswith("tutor/store/migrations/")
