"""Refereed games: races, rooms, the daily challenge and ranked play."""
