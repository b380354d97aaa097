from html import unescape
from html.parser import HTMLParser

from django.urls import reverse


class _Inputs(HTMLParser):
    """What a browser would send for a page's form, untouched."""

    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag in ("textarea", "select") and name:
            self.values[name], self.open = "", (tag, name)
        elif tag == "option" and "selected" in given:
            self.values[self.open[1]] = given["value"]
        elif given.get("type") == "checkbox":
            self.values |= {name: "on"} if "checked" in given else {}
        elif tag == "input" and name and given["type"] not in ("submit", "file"):
            self.values[name] = given.get("value", "")

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None


def form_at(client, address):
    response = client.get(address)
    assert response.status_code == 200
    parser = _Inputs()
    parser.feed(response.text)
    return parser.values


def submit(client, address, **changes):
    return client.post(address, form_at(client, address) | changes)


def url(name, *arguments):
    return reverse(f"admin:catalogue_{name}", args=arguments)


def page_of(row):
    return url(f"{row._meta.model_name}_change", row.pk)


def errors(response):
    assert response.status_code == 200, "The form was accepted."
    return {
        name: " ".join(said) for name, said in response.context["adminform"].form.errors.items()
    }


def text_at(client, address):
    return " ".join(unescape(client.get(address).text).split())
