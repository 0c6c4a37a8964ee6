"""Common words in class lists, without case or accents. They only ever settle an order or say
what a row is: a name does not have to be here to be read."""

from tutor.classroom.classes.model.names import word_set

# The first word of a title or a footer: "Escuela Normal", "Profesora Ana Luna".
TITLES = word_set(
    """aclaracion actualizado asignatura assinatura atualizado average cantidad ciclo clase class
    colegio comision componente course curso data date diario disciplina division docente downloaded
    eeef eeem emef ensino escola escuela exportado exported fecha firma generado generated gerado
    group grupo impreso impresso institucion instituto list lista listado materia media nomina
    pagina planilha planilla points pontos preceptor preceptora printed prof profe profesor
    profesora professor professora promedio promedios puntaje puntos quantidade relacao report
    reporte roster school seccion section signature subtotal teacher total totales totals turma
    turno universidad universidade updated"""
)
# Anywhere else in a name, these are worth a question.
LABELS = word_set(
    """ano aprobados aprovados ausentes average bimestre boys girls grade grado meninas meninos
    mujeres notas notes presentes semestre serie total trimestre turma turno varones"""
)

# Who a row or a column is about.
FAMILY = word_set(
    """acudiente adulto apoderado apoderados contact emergencia emergency encargado encarregado
    familia familiar father filiacao guardian guardians madre madres mae mama mother padre padres
    pai pais papa parent parents progenitor progenitora relative representante resp responsable
    responsables responsaveis responsavel tutor tutora tutores"""
)
STAFF = word_set(
    """admin administrador administrator aide anfitriao anfitrion assistant auxiliar ayudante
    coordenador coordenadora coordinador coordinadora designer directivo director directora diretor
    diretora docente docentes editingteacher faculty gestor grader host instructor instructors
    manager observador observer organiser organizador organizer owner preceptor preceptora
    preceptores proctor profesor profesora profesores professor professora professores staff ta
    taenrollment teacher teacherenrollment teachers"""
)
PUPILS = word_set("alumna alumno aluna aluno estudante estudiante learner pupil student")
ENROLLED = PUPILS | word_set(
    """aceptada aceptado activa active activo asistente ativa ativo attendee cursa cursando enrolled
    frequente inscripta inscripto inscrita inscrito matriculada matriculado member participante
    recursante regular studentenrollment vigente"""
)
WITHDRAWN = word_set(
    """abandono baixa baja cancelada cancelado cancelamento cancelled deleted desistencia desistente
    desligada desligado dropped egresada egresado evadida evadido evasao graduated inactiva inactive
    inactivo inativa inativo pase rechazada rechazado remanejada remanejado remanejamento retirada
    retirado salido suspended suspendida suspendido suspensa suspenso tobedeleted trancada trancado
    trancamento transf transferencia transferida transferido transferred trasladada trasladado
    tr unenrolled withdrawal withdrawn withdrew"""
)
NO = word_set("no not nao false falso")
TRIAL = word_set("test prueba teste testar demo preview")  # with one of PUPILS: "Test Student"
