// What each kind of outside service is for, and what Kept needs to reach it.
import type { IconName } from '../../components/Icon';
import type { ConnectionKind } from '../../kept/connections-api';

interface Entry {
  label: string;
  placeholder?: string;
  hint?: string;
  optional?: boolean;
}

export interface ServiceForm {
  kind: ConnectionKind;
  title: string;
  icon: IconName;
  purpose: string;
  help: string;
  entries: Partial<Record<'url' | 'user' | 'secret' | 'from', Entry>>;
}

export const calendarAccount: ServiceForm = {
  kind: 'caldav',
  title: 'Calendar account',
  icon: 'calendar',
  purpose: 'iCloud, Fastmail, Nextcloud or other CalDAV. Kept can move and add events.',
  help: "Use an app password from your provider's security settings, not your own password. Test lists your calendars, so that you can choose one.",
  entries: {
    url: {
      label: 'Server address',
      hint: 'iCloud is https://caldav.icloud.com/ and Fastmail https://caldav.fastmail.com/dav/. For Nextcloud, add /remote.php/dav to its address.',
    },
    user: { label: 'User name' },
    secret: { label: 'App password' },
  },
};

export const calendarLink: ServiceForm = {
  kind: 'ics_feed',
  title: 'Calendar link',
  icon: 'link',
  purpose: "Google, Outlook or the school's calendar. Kept can only read it.",
  help: "In Google Calendar's settings, copy the “Secret address in iCal format”. In Outlook, publish the calendar and copy its ICS link. Kept treats the link as a password.",
  entries: { url: { label: 'Link', placeholder: 'https://… or webcal://…' } },
};

const calendarFile: ServiceForm = {
  kind: 'ics_file',
  title: 'Calendar file',
  icon: 'folder',
  purpose: 'An .ics file on the computer that runs Kept. Kept can only read it.',
  help: 'The file must be inside a folder that you have given Kept on the Folders page.',
  entries: { url: { label: 'Path', placeholder: '/home/you/Documents/family.ics' } },
};

export const calendarForms = [calendarAccount, calendarLink, calendarFile];

export const messageForms: ServiceForm[] = [
  {
    kind: 'smtp',
    title: 'Outgoing mail',
    icon: 'mail',
    purpose: 'Emails your contacts, from your own address.',
    help: 'Your mail provider lists these under SMTP, and will want an app password. Test signs in and sends nothing.',
    entries: {
      url: {
        label: 'Server address',
        placeholder: 'smtps://smtp.example.com:465',
        hint: 'For port 587, start with smtp:// instead.',
      },
      from: { label: 'Your email address' },
      user: { label: 'User name', optional: true },
      secret: { label: 'App password', optional: true },
    },
  },
  {
    kind: 'imap',
    title: 'Incoming mail',
    icon: 'mail',
    purpose: "Hears a contact's yes or no when they reply to an email.",
    help: 'Use the inbox of the address that Kept sends from. Your provider lists these under IMAP. Kept looks only for replies to its own questions.',
    entries: {
      url: { label: 'Server address', placeholder: 'imaps://imap.example.com' },
      user: { label: 'User name' },
      secret: { label: 'App password' },
    },
  },
  {
    kind: 'ntfy',
    title: 'ntfy',
    icon: 'phone',
    purpose: 'Phone notifications with Yes and No buttons. Free, with no account.',
    help: 'Each person installs the ntfy app and subscribes to a topic of their own, which you then give under Contacts.',
    entries: {
      url: { label: 'Server address', placeholder: 'https://ntfy.sh', optional: true },
      secret: { label: 'Access token', optional: true },
    },
  },
  {
    kind: 'home_assistant',
    title: 'Home Assistant',
    icon: 'screen',
    purpose: 'Announcements, notifications and travel-time sensors.',
    help: 'In Home Assistant, open your profile, then Security, and create a long-lived access token.',
    entries: {
      url: { label: 'Server address', placeholder: 'http://homeassistant.local:8123' },
      secret: { label: 'Access token' },
    },
  },
];

const key = { secret: { label: 'API key' } };

export const trackingForms: ServiceForm[] = [
  {
    kind: 'tomtom',
    title: 'TomTom',
    icon: 'car',
    purpose: 'Driving times in live traffic.',
    help: 'Get a key at developer.tomtom.com. Kept sends it the coordinates that you give under Places and plans.',
    entries: key,
  },
  {
    kind: 'aeroapi',
    title: 'FlightAware AeroAPI',
    icon: 'plane',
    purpose: 'Delays and cancellations of the flights in your calendar.',
    help: "Get a key at flightaware.com/commercial/aeroapi. Put the flight's number in its event's title, as in “Flight BA117 to Boston”.",
    entries: key,
  },
  {
    kind: '17track',
    title: '17TRACK',
    icon: 'parcel',
    purpose: 'Where a parcel has got to.',
    help: "Get a key at api.17track.net. Give a parcel's tracking number in a rule under Places and plans.",
    entries: key,
  },
];
