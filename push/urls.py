from django.urls import path

from push import views

urlpatterns = [
    path("", views.calls, name="calls"),
    path("subscribe/", views.subscribe, name="subscribe"),
    path("unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("mail/", views.ask_for_mail, name="ask_for_mail"),
    path("stop/<slug:token>/", views.stop_mail, name="stop_mail"),
]
