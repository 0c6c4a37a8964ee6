"""Common words in class lists, without case or accents. They only ever settle an order or say
what a row is: a name does not have to be here to be read."""


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PARTICLES = _set("de del la las los da das do dos di du van von der den y e san santa mac mc")
SUFFIXES = _set("jr sr ii iii iv")

# Names that serve as both, such as Martín, Franco or Thomas, are in neither list.
GIVEN_NAMES = _set(
    """abril adriana agustin agustina ailen alan alberto alejandra alejandro alex alice alicia alma
    amanda ana andre andrea andres angel anna antonella antonia antonio ariel arthur axel ayelen
    bautista beatriz belen benicio benjamin bernardo bianca bob brenda brian bruna bruno caio camila
    candela carla carlos carmen carolina catalina cecilia celeste charlotte clara claudia cristian
    cristina daniel daniela dante davi david delfina diego dylan eduarda eduardo elena elizabeth
    emilia emiliano emily emma enzo esteban eugenia eva ezequiel facundo federico felipe fernanda
    fernando florencia francisca francisco gabriel gabriela gaston gonzalo guadalupe guilherme
    guillermo gustavo hannah heitor helena henrique hugo ian ignacio ines isabel isabella jack jane
    javier jazmin jennifer joana joao joaquin john jorge jose josefina juan juana julia julian
    juliana julieta julio lara larissa laura lautaro leandro leo leonardo leticia liam lola luana
    lucas lucia luciana luciano luis luisa luiz luiza luz maite malena manuel manuela marcela
    marcelo marcos margarita maria mariana mariano marina mario marta martina mary mateo mateus
    matheus matias maximiliano mia micaela michael miguel milagros morena nahuel natalia nicolas
    noah noelia olivia oscar pablo patricia paula paulo pedro peter pilar rafael rafaela ramiro
    raquel raul renata ricardo rita robert roberto rocio rodrigo sabrina samuel santiago santino
    sara sarah sebastian sergio silvia sofia sol soledad sophia susana teresa thiago tiago tobias
    tomas valentin valentina valentino valeria veronica victor victoria vinicius vitor vitoria
    william ximena zoe"""
)
SURNAMES = _set(
    """acosta aguero aguilar aguirre almeida alvarez alves andrade araujo arias avila barbosa
    barrios benitez bianchi blanco brown bustos cabrera caceres campos cardoso cardozo carrizo
    carvalho castillo castro chavez contreras cordoba coronel correa costa davis delgado dias diaz
    dominguez duarte escobar farias fernandes fernandez ferrari ferreira ferreyra figueroa flores
    freitas fuentes garcia gimenez godoy gomes gomez goncalves gonzalez guerrero gutierrez guzman
    hernandez herrera ibanez jimenez johnson jones juarez ledesma leiva lima lopes lopez lucero
    machado maldonado mansilla marques marquez martinez martins medina mendes mendez mendoza miller
    molina morales moreira moreno moyano munoz nascimento navarro nunes nunez ojeda oliveira olivera
    ortega ortiz pacheco paez pena peralta pereira pereyra perez pinto ponce quiroga ramirez ramos
    reyes ribeiro rios rivera rivero rocha rodrigues rodriguez rojas roldan romero rossi ruiz russo
    salazar sanchez santos silva smith soares soria sosa soto sousa souza suarez teixeira toledo
    torres vargas vazquez vega vera vieira villalba williams"""
)

# The first word of a title or a footer: "Escuela Normal", "Profesora Ana Luna".
TITLES = _set(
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
LABELS = _set(
    """ano aprobados aprovados ausentes average bimestre boys girls grade grado meninas meninos
    mujeres notas notes presentes semestre serie total trimestre turma turno varones"""
)

# Who a row or a column is about.
FAMILY = _set(
    """acudiente adulto apoderado apoderados contact emergencia emergency encargado encarregado
    familia familiar father filiacao guardian guardians madre madres mae mama mother padre padres
    pai pais papa parent parents progenitor progenitora relative representante resp responsable
    responsables responsaveis responsavel tutor tutora tutores"""
)
STAFF = _set(
    """admin administrador administrator aide anfitriao anfitrion assistant auxiliar ayudante
    coordenador coordenadora coordinador coordinadora designer directivo director directora diretor
    diretora docente docentes editingteacher faculty gestor grader host instructor instructors
    manager observador observer organiser organizador organizer owner preceptor preceptora
    preceptores proctor profesor profesora profesores professor professora professores staff ta
    taenrollment teacher teacherenrollment teachers"""
)
PUPILS = _set("alumna alumno aluna aluno estudante estudiante learner pupil student")
ENROLLED = PUPILS | _set(
    """aceptada aceptado activa active activo asistente ativa ativo attendee cursa cursando enrolled
    frequente inscripta inscripto inscrita inscrito matriculada matriculado member participante
    recursante regular studentenrollment vigente"""
)
WITHDRAWN = _set(
    """abandono baixa baja cancelada cancelado cancelamento cancelled deleted desistencia desistente
    desligada desligado dropped egresada egresado evadida evadido evasao graduated inactiva inactive
    inactivo inativa inativo pase rechazada rechazado remanejada remanejado remanejamento retirada
    retirado salido suspended suspendida suspendido suspensa suspenso tobedeleted trancada trancado
    trancamento transf transferencia transferida transferido transferred trasladada trasladado
    tr unenrolled withdrawal withdrawn withdrew"""
)
NO = _set("no not nao false falso")
TRIAL = _set("test prueba teste testar demo preview")  # with one of PUPILS: "Test Student"
