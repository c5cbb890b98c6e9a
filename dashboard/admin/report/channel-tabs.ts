import type { Report } from "../../../shared/src/evaluation/report.ts";
import { CHANNELS, type Channel } from "../../../shared/src/message.ts";
import { CHANNEL_NAMES } from "../names.ts";
import type { Child } from "../ui/dom.ts";
import { tabs } from "../ui/layout.ts";

const channelsOf = (report: Report): Channel[] => CHANNELS.filter((channel) => report.channels[channel]);

/** The channel that the address asks for, if the report has it; else the report's first. */
export function shownChannel(report: Report, params: URLSearchParams): Channel {
  const channels = channelsOf(report);
  return channels.find((channel) => channel === params.get("channel")) ?? channels[0]!;
}

export function channelTabs(report: Report, shown: Channel, addressFor: (channel: Channel) => string): Child {
  const views = channelsOf(report).map((channel) => ({
    label: CHANNEL_NAMES[channel],
    href: addressFor(channel),
    current: channel === shown,
  }));
  return views.length > 1 && tabs("Channel", views);
}
