from django.urls import include, path

from events.views import entering, organising, results

_of_one = [
    path("", entering.event, name="event"),
    path("join/", entering.join, name="event_join"),
    path("leave/", entering.leave, name="event_leave"),
    path("somebody-else/", entering.somebody_else, name="event_somebody_else"),
    path("screen/", organising.screen, name="event_screen"),
    path("results/", results.page, name="event_results"),
    path("results.csv", results.spreadsheet, name="event_csv"),
    path("again/", organising.run_again, name="event_again"),
    path("entrants/<int:entrant_id>/<name>/", organising.manage, name="event_manage"),
    path("<name>/", organising.control, name="event_control"),
]

urlpatterns = [
    path("join/", entering.by_pin, name="join_by_pin"),
    path("events/", entering.listing, name="events"),
    path("events/new/", organising.new_event, name="new_event"),
    path("events/race/", organising.race_a_friend, name="race_a_friend"),
    path("events/<code:code>/", include(_of_one)),
]
