from django.urls import path

from lobby import views

urlpatterns = [
    path("", views.front_page, name="lobby"),
    path("matches/new/", views.new_match, name="new_match"),
    path("matches/quick/", views.quick_match, name="quick_match"),
    path("matches/computer/", views.computer_match, name="computer_match"),
]
