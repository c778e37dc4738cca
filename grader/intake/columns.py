"""What teachers and the LMSs call the columns of a list of students."""

import re

from grader.tables import Row, Table, plain

_NUMBER = r"(?:(?:номер|no|n|number|nr) )?"
_NAMES = {
    "name": r"(?:full |student s? ?|students )?name|students?|participant|ф ?и ?о?(?: \w+)?|полное имя"
    r"|фамилия (?:и )?(?:имя|и ?о|инициалы)(?: (?:и )?отчество)?(?: \w+)?"
    r"|студенты?|обучающийся|слушатель|имя студента",
    "last": r"last ?name|surname|family name|фамилия",
    "first": r"first ?name|given name|имя",
    "middle": r"middle ?name|patronymic|отчество",
    "group": rf"{_NUMBER}(?:groups?|section|(?:учебная )?групп[аы])",
    "variant": rf"{_NUMBER}(?:variant|var|варианта?|вар)(?: (?:no|number|номер|задания))?",
    "record_book": rf"{_NUMBER}(?:(?:student )?(?:record|grade|credit) ?book|student (?:id|card|number|no)"
    r"|зачетк[аи]|зач(?:ет(?:н(?:ая|ой))?)? кн(?:ижк[аи])?|студ(?:енческ\w+)? ?билета?|шифр)"
    r"(?: (?:no|number|id|номер))?",
    "sis": r"id number|индивидуальный номер|sis user id",
    "email": r"e ?mail(?: address)?|(?:адрес )?(?:электронн\w+ |эл )?почт[аы]",
    "login": r"login|user ?name|логин|github(?: username| login)?|sis login id",
    "folder": r"folder|file|hand in|папка|файл",
    "identifier": r"(?:roster )?identifier|идентификатор",
    "id": r"id",
    "role": r"role",
    "submitted": r"last modified submission|последнее изменение ответ|submitted(?: at)?|submission timestamp"
    r"|(?:дата|время) сдачи",
    "grade": r"grade|оценка",
    "maximum": r"maximum grade|максимальная оценка",
    "scale": r"scale|шкала",
    "editable": r"grade can be changed|оценка может быть изменена",
    "graded": r"last modified grade|последнее изменение оценка",
    "comment": r"feedback comments|отзыв в виде комментария",
}
_WHO = {"name", "last", "first", "login", "email", "identifier", "record_book", "folder"}
_PARTICIPANT = re.compile(r"(?:Participant|Участник)\s*(\d+)", re.I)


def meaning(cell: str) -> str | None:
    text = plain(cell[:100])
    return next((key for key, pattern in _NAMES.items() if re.fullmatch(pattern, text)), None)


def is_header(row: Row) -> bool:
    return not _WHO.isdisjoint(map(meaning, row))


def columns(table: Table) -> dict[str, int]:
    """The first column of each meaning."""
    found = reversed(list(enumerate(map(meaning, table.header))))
    return {key: index for index, key in found if key}


def is_canvas(table: Table) -> bool:
    found = columns(table)
    return (
        found.get("id") in (1, 2)
        and table.find("Section") is not None
        and bool({"name", "last"} & set(found))
    )


def participant(cell: str) -> str | None:
    """The number in Moodle's `Identifier` column."""
    found = _PARTICIPANT.fullmatch(cell)
    return found[1] if found else None
