"""What `kept agenda --json` prints for timed events, by python3-recurring-ical-events.

Usage: agenda_reference.py FILE ZONE FROM TO
"""
import json
import sys
from datetime import datetime, timezone

import icalendar
import pytz
import recurring_ical_events

path, zone, *window = sys.argv[1:]


def in_utc(time):
    return time.dt.astimezone(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


with open(path, "rb") as file:
    calendar = icalendar.Calendar.from_ical(file.read())
start, end = (pytz.timezone(zone).localize(datetime.fromisoformat(day)) for day in window)
events = [
    {
        "title": str(event["SUMMARY"]),
        "start": in_utc(event["DTSTART"]),
        "end": in_utc(event["DTEND"]),
        "all_day": False,
    }
    for event in recurring_ical_events.of(calendar).between(start, end)
]
print(json.dumps(sorted(events, key=lambda event: event["start"])))
