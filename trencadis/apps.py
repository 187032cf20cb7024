from django.apps import AppConfig


class TrencadisConfig(AppConfig):
    name = "trencadis"
    verbose_name = "Trencadís"
