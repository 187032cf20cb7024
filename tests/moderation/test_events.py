from moderation.models import AuditEntry, Report
from tests.events.room import Room
from tests.moderation.desk import do, signed_in
from tests.pages import words_of


def test_a_reported_event_is_renamed_and_stopped_once(now, ana, biel, desk):
    room = Room(now, biel, "Joan", organiser=ana, name="Rude words").start()
    signed_in(biel).post(f"/report/?event={room.code}", {"event": room.code, "reason": "abuse"})
    report = Report.objects.get()
    assert (report.accused, report.event) == (ana, room.event)
    assert "Rude words" in words_of(desk.get(f"/admin/reports/{report.pk}/"))
    for _ in range(2):
        do(desk, "rename-event", room.event, name="An event")
        do(desk, "stop-event", room.event)
    assert (room.event.name, room.event.status) == ("An event", "over")
    assert not room.game_of("Joan")
    assert AuditEntry.objects.filter(target=ana).count() == 2
