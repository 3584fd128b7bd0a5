from engine.storage.disk import home_folder as home

__all__ = ["home"]
