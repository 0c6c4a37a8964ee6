"""Comparing people's names, and sorting them by surname as a register does."""

import re
import unicodedata
from collections.abc import Iterable

_WORD = re.compile(r"[^\W_]+")


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These only ever settle an order: a name does not have to be here to be read.
PARTICLES = word_set("de del la las los da das do dos di du van von der den y e san santa mac mc")
SUFFIXES = word_set("jr sr ii iii iv")

# Names that serve as both, such as Martín, Franco or Thomas, are in neither list.
GIVEN_NAMES = word_set(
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
SURNAMES = word_set(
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


def words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text.replace("º", "°").replace("ª", "°"))
        text = "".join(char for char in parts if not unicodedata.combining(char))
    return _WORD.findall(text.casefold())


def fold(text: str) -> str:
    """A text as it is compared: without case, accents or punctuation."""
    return " ".join(words(text))


def givenness(texts: Iterable[str]) -> int:
    """How like given names some texts are: above zero for those, and below it for surnames."""
    firsts = [word for text in texts for word in words(text)[:1]]
    return sum((word in GIVEN_NAMES) - (word in SURNAMES) for word in firsts)


def from_surname(name: str) -> str:
    """A whole name as a register would sort it. It is a guess, and so is never shown."""
    units = name_parts(name)
    sorts_already = givenness(units[:1]) < max(0, givenness(units[-1:]))  # "Acuña Thiago"
    if len(units) < 2 or any(map(str.isdigit, name)) or sorts_already:
        return name
    surnames = (i for i, unit in enumerate(units) if i and fold(unit.split()[-1]) in SURNAMES)
    cut = next(surnames, len(units) - 1 - (len(units) > 3 or fold(units[-1]) in SUFFIXES))
    return f"{' '.join(units[cut:])}, {' '.join(units[:cut])}"


def name_parts(text: str) -> list[str]:
    """A name's words, with "de la" and its like joined to the next one."""
    units: list[str] = []
    joining = False
    for word in text.split():
        units.append(f"{units.pop()} {word}" if joining else word)
        joining = word.casefold() in PARTICLES
    return units
