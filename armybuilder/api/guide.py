"""The requests that the tools page offers to copy. They run in this order, in any POSIX shell."""

from msgspec import Struct

from rules import registry

_JSON = '-H "Content-Type: application/json"'
_TOKEN = '-H "Authorization: Bearer $TOKEN"'
# The samples are of the default game.
_FORCE = """cat > force.json <<'END'
{"game": "GAME", "faction": "north", "limit": 50,
 "groups": [{"primary": {"ua": "GP", "models": [
   {"unit": "north/hunter", "rank": "co"},
   {"unit": "north/hunter", "count": 3}]}}]}
END"""
_ROSTER = "Hunter (CO)\n3x Hunter"


class Step(Struct, frozen=True):
    title: str
    text: str
    command: str


def steps(root: str) -> list[Step]:
    """`root` is the API's address, such as "https://example.org/api/v1/"."""
    game = registry.default().id
    force = _FORCE.replace("GAME", game)
    send = f"{_JSON} -d @force.json"
    return [
        Step(
            "List the games",
            "Each has an id, an edition and a usual limit. Lists come in pages: follow “next”.",
            f'curl "{root}games/"',
        ),
        Step(
            "Find units",
            "Filter by faction or UA, or search names, weapons and traits.",
            f'curl "{root}games/{game}/units/?faction=north&q=hunter"',
        ),
        Step(
            "Get one unit",
            "Its cost, actions, UAs and stat line.",
            f'curl "{root}games/{game}/units/north/hunter/"',
        ),
        Step(
            "Check a force",
            "The report has “legal”, “cost” and “violations”, most with a fix as a JSON Patch. "
            "An illegal force is a 200 too. Nothing is stored.",
            f'{force}\ncurl "{root}validate/" \\\n  {send}',
        ),
        Step(
            "Print it",
            "A roster as text, markdown or pdf.",
            f'curl "{root}export/?to=text" \\\n  {send}',
        ),
        Step(
            "Read a typed list",
            "The reply has the “force”, the lines left “unread”, and what was “assumed”.",
            f'curl "{root}import/?game={game}&faction=north" \\\n'
            f'  -H "Content-Type: text/plain" --data-binary "{_ROSTER}"',
        ),
        Step(
            "Store it",
            "Keep the reply's “id” as ID and its “edit_token” as TOKEN. The token is shown once.",
            f'curl "{root}forces/" \\\n  {send}',
        ),
        Step(
            "Read it back",
            "Anyone with the id may. Keep the ETag header, with its quotation marks, as ETAG.",
            f'curl -i "{root}forces/$ID/" \\\n  {_TOKEN}',
        ),
        Step(
            "Change it",
            "If someone else has changed it since that ETag, the reply is 412 and nothing is lost.",
            f'curl -X PUT "{root}forces/$ID/" \\\n  {_TOKEN} -H "If-Match: $ETAG" \\\n  {send}',
        ),
        Step(
            "Freeze it for an event",
            "The reply has the “id” and “share_url” of a copy that nobody can change.",
            f'curl -X POST "{root}forces/$ID/freeze/" \\\n  {_TOKEN}',
        ),
    ]
