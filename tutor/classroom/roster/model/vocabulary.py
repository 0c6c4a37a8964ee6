"""Common words in class lists, and telling by them a title, a given name and a surname.

They are without case or accents, and only ever settle an order or say what a row is: a name does
not have to be here to be read.
"""

import re
from typing import NamedTuple

from tutor.classroom.classes import model
from tutor.classroom.classes.model import GIVEN_NAMES, SURNAMES, fold, word_set, words

# The first word of a title or a footer: "Escuela Normal", "Profesora Ana Luna".
_TITLES = word_set("""aclaracion actualizado asignatura assinatura atualizado average cantidad ciclo
    clase class colegio comision componente course curso data date diario disciplina division
    docente downloaded eeef eeem emef ensino escola escuela exportado exported fecha firma generado
    generated gerado group grupo impreso impresso institucion instituto list lista listado materia
    media nomina pagina planilha planilla points pontos preceptor preceptora printed prof profe
    profesor profesora professor professora promedio promedios puntaje puntos quantidade relacao
    report reporte roster school seccion section signature subtotal teacher total totales totals
    turma turno universidad universidade updated""")
# Anywhere else in a name, these are worth a question.
LABELS = word_set("""ano aprobados aprovados ausentes average bimestre boys girls grade grado
    meninas meninos mujeres notas notes presentes semestre serie total trimestre turma turno
    varones""")

# Who a row or a column is about.
FAMILY = word_set("""acudiente adulto apoderado apoderados contact emergencia emergency encargado
    encarregado familia familiar father filiacao guardian guardians madre madres mae mama mother
    padre padres pai pais papa parent parents progenitor progenitora relative representante resp
    responsable responsables responsaveis responsavel tutor tutora tutores""")
STAFF = word_set("""admin administrador administrator aide anfitriao anfitrion assistant auxiliar
    ayudante coordenador coordenadora coordinador coordinadora designer directivo director directora
    diretor diretora docente docentes editingteacher faculty gestor grader host instructor
    instructors manager observador observer organiser organizador organizer owner preceptor
    preceptora preceptores proctor profesor profesora profesores professor professora professores
    staff ta taenrollment teacher teacherenrollment teachers""")
PUPILS = word_set("alumna alumno aluna aluno estudante estudiante learner pupil student")
ENROLLED = PUPILS | word_set("""aceptada aceptado activa active activo asistente ativa ativo
    attendee cursa cursando enrolled frequente inscripta inscripto inscrita inscrito matriculada
    matriculado member participante recursante regular studentenrollment vigente""")
WITHDRAWN = word_set("""abandono baixa baja cancelada cancelado cancelamento cancelled deleted
    desistencia desistente desligada desligado dropped egresada egresado evadida evadido evasao
    graduated inactiva inactive inactivo inativa inativo pase rechazada rechazado remanejada
    remanejado remanejamento retirada retirado salido suspended suspendida suspendido suspensa
    suspenso tobedeleted trancada trancado trancamento transf transferencia transferida transferido
    transferred trasladada trasladado tr unenrolled withdrawal withdrawn withdrew""")
NO = word_set("no not nao false falso")
TRIAL = word_set("test prueba teste testar demo preview")  # with one of PUPILS: "Test Student"


_COMMA = re.compile(r",(?![^()]*\))")  # not one between brackets
_NOTE = re.compile(r"^# |:( |$)|\d/\d\d?/\d\d|\d{4}-\d\d-\d\d|^\d\d?(\.?[°ºª]|[a-z]{2}\b| ?[A-Z]$)")


class Name(NamedTuple):
    """A name in its two halves, and whether the cut between them is sure."""

    given: str
    surname: str = ""
    sure: bool = True


def is_given(text: str) -> bool:
    """Whether it starts with a common given name."""
    found = words(text)
    return bool(found) and found[0] in GIVEN_NAMES


def has_common_name(text: str) -> bool:
    """Whether any of its words is a common given name or surname."""
    return any(word in GIVEN_NAMES or word in SURNAMES for word in words(text))


def is_title(text: str) -> bool:
    """Like a title, a note or a total. Ask only of text with no id, email or name beside it."""
    first, *_ = words(text) or [""]
    # Lista and Escola are surnames too.
    surname = re.match(r"\w+,", text) or (first in ("lista", "escola") and is_given(text[6:]))
    return bool(_NOTE.search(text) or (first in _TITLES and not surname))


def split_name(text: str, surname_first: bool) -> Name:
    """Cuts "Surname, Name" at its comma, and a name without one only if its surname is first."""
    parts = [part.strip() for part in _COMMA.split(text) if part.strip()]
    suffixes = [part for part in parts[1:] if fold(part) in model.SUFFIXES]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        two_people = all(" " in part and is_given(part) for part in parts)
        return Name(parts[1], " ".join([parts[0], *suffixes]), not two_people)
    if len(parts) == 1 and not suffixes:
        return _after_surname(parts[0]) if surname_first else Name(parts[0])
    return Name(text, sure=len(parts) < 2 or text[0] == "=")


def _after_surname(text: str) -> Name:
    units = model.name_parts(text)
    if len(units) < 2:
        return Name(text)
    capitals = next((i for i, unit in enumerate(units) if not unit.split()[-1].isupper()), 0)
    if capitals:  # "SOSA LUNA Ana"
        return Name(" ".join(units[capitals:]), " ".join(units[:capitals]))
    # The first word is a surname and the last a given name; those between must be known.
    between = [fold(unit.split()[-1]) for unit in units[1:-1]]
    cut = 1 + next((i for i, word in enumerate(between) if word in GIVEN_NAMES), len(between))
    sure = cut == 1 or between[cut - 2] in SURNAMES
    return Name(" ".join(units[cut:]), " ".join(units[:cut]), sure)
