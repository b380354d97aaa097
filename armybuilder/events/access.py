"""Finding events and entries, and who holds each. Whoever has an event's id may see its page."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404

from armybuilder import quotas, tokens
from armybuilder.events.models import Entry, Event, Key
from armybuilder.forces.access import Editor
from armybuilder.moderation import takedowns
from armybuilder.moderation.models import Takedown

NO_EVENT = "There is no such event. It may have been deleted."
NO_ENTRY = "There is no such entry. It may have been withdrawn."


def events() -> QuerySet[Event]:
    return Event.objects.filter(~Exists(Takedown.objects.filter(pk=OuterRef("pk"))))


def entries() -> QuerySet[Entry]:
    """Those that an organiser removed are among them."""
    down = Takedown.objects.filter(pk__in=[OuterRef("pk"), OuterRef("event")])
    return Entry.objects.filter(~Exists(down))


def entries_of(event: Event) -> QuerySet[Entry]:
    """Those that count, the first to enter first."""
    return entries().filter(event=event, removed=None).order_by("created", "pk")


def event(event_id: str) -> Event:
    """Raises Http404."""
    if found := tokens.is_id(event_id) and events().filter(pk=event_id).first():
        return found
    raise takedowns.gone(event_id) or Http404(NO_EVENT)


def entry(entry_id: str) -> Entry:
    """With its event. Raises Http404."""
    rows = entries().select_related("event")
    if found := tokens.is_id(entry_id) and rows.filter(pk=entry_id).first():
        return found
    hidden = tokens.is_id(entry_id) and Entry.objects.filter(pk=entry_id).first()
    gone = takedowns.gone(entry_id) or (hidden and takedowns.gone(hidden.event_id))
    raise gone or Http404(NO_ENTRY)


def _held(visitor: Editor) -> QuerySet[Key]:
    return Key.objects.filter(holder__in=visitor.holders)


def organises(event: Event, visitor: Editor) -> bool:
    return _held(visitor).filter(event=event, entry=None).exists()


def holds(entry: Entry, visitor: Editor) -> bool:
    return _held(visitor).filter(entry=entry).exists()


def organised_by(visitor: Editor) -> QuerySet[Event]:
    mine = _held(visitor).filter(entry=None).values("event")
    return events().filter(pk__in=mine).order_by("-created", "pk")


def events_of(visitor: Editor) -> QuerySet[Event]:
    """Those that the visitor runs or has entered, the latest first."""
    return events().filter(pk__in=_held(visitor).values("event")).order_by("-created", "pk")


def held_by(visitor: Editor) -> QuerySet[Entry]:
    mine = entries().filter(pk__in=_held(visitor).values("entry"))
    return mine.select_related("event").order_by("-created", "pk")


def issue_token(event: Event, entry: Entry | None = None, token: str = "") -> str:
    """The organiser's token, or this entry's. It is returned this once."""
    token = token or tokens.new_token()
    admit(event, entry, Editor(token=token))
    return token


@transaction.atomic
def admit(event: Event, entry: Entry | None, visitor: Editor, *, maker: bool = False) -> None:
    """The visitor's account, or else their browser, or else their token, if they have any."""
    if not (visitor.user or visitor.browser or visitor.token):
        return
    key = {"event": event, "entry": entry, "holder": visitor.holder}
    if not Key.objects.filter(**key).exists():
        quotas.charge(rows=1)
        Key.objects.create(user=visitor.user, is_maker=maker, **key)
    elif maker:
        Key.objects.filter(**key).update(is_maker=True)


def opens(token: str, event: Event, entry: Entry | None) -> bool:
    return _held(Editor(token=token)).filter(event=event, entry=entry).exists()


@transaction.atomic
def replace_token(event: Event, entry: Entry | None, visitor: Editor, token: str = "") -> str:
    """End the private link, and the access of all who used it, but the maker's and this one's."""
    token = issue_token(event, entry, token)
    staying = _held(Editor(visitor.user, visitor.browser, token)).values("pk")
    Key.objects.filter(event=event, entry=entry, is_maker=False).exclude(pk__in=staying).delete()
    return token


def copy_keys(browser_digest: str, to: Editor) -> None:
    for key in Key.objects.filter(holder=browser_digest).select_related("event", "entry"):
        admit(key.event, key.entry, to, maker=key.is_maker)


@transaction.atomic
def move_keys(browser: str, to: Editor) -> None:
    with quotas.waived():
        copy_keys(tokens.digest(browser), to)
    _held(Editor(browser=browser)).delete()
