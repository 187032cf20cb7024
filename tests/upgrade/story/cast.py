from tests.live import Live


class Cast(Live):
    """The story's people, each under the name that they came with."""

    def __init__(self, server):
        super().__init__(server)
        self._people = {}

    def __getitem__(self, name):
        return self._people[name]

    def newcomer(self, name):
        person = self._people[name] = self.visitor()
        person.name = name
        return person

    def sign_up(self, name, email=None):
        """A portal with mail asks everybody for an address."""
        if email is None:
            email = f"player{len(self._people)}@example.org"
        return self.newcomer(name).sign_up(name, email=email)

    @property
    def cookies(self):
        """By the names that they have now."""
        return {person.name: cookie_of(person) for person in self._people.values()}


def cookie_of(person):
    return person.http.cookies.get("sessionid")


def code_in(url):
    return url.rstrip("/").rpartition("/")[2]


def say(wire, text):
    """Returns the line's id."""
    wire.send("chat", text=text)
    while (line := wire.next("chat"))["text"] != text:
        pass
    return line["id"]


def say_phrase(wire, phrase):
    wire.settle()
    wire.send("phrase", phrase=phrase)
    while (line := wire.next("chat")).get("phrase") != phrase:
        pass
    return line["id"]
