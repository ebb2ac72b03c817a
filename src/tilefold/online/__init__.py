"""Refereed games: races, the daily challenge and ranked play."""
