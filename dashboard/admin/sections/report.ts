import type { ModelList } from "../../../shared/src/api/models.ts";
import { api } from "../api.ts";
import { channelTabs, shownChannel } from "../report/channel-tabs.ts";
import { fetchReport, fileField, FROM_FILE, openedFile, versionField } from "../report/source.ts";
import { reportView } from "../report/view.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import { isSignedIn } from "../session.ts";
import { signInCard } from "../sign-in.ts";
import { h, type Child } from "../ui/dom.ts";
import { card, columns } from "../ui/layout.ts";

function welcome(context: SectionContext): Child {
  const hint = [
    "See the results of ",
    h("code", {}, "scamcheck train"),
    " without signing in. The file stays on this device.",
  ];
  return columns(signInCard(), card({ title: "Or open a report file", hint }, fileField(context)));
}

async function render(context: SectionContext): Promise<Child> {
  const asked = context.params.get("model");
  const file = asked === FROM_FILE ? openedFile() : undefined;
  const list = isSignedIn() ? await api.get<ModelList>("/models") : undefined;
  const model = file ? FROM_FILE : asked && asked !== FROM_FILE ? asked : list?.live;
  if (!model || !(file || list)) return welcome(context);

  const report = file?.report ?? (await fetchReport(model));
  const channel = shownChannel(report, context.params);
  return [
    h(
      "div",
      { class: "row toolbar" },
      versionField(list, model, context),
      channelTabs(report, channel, (other) => addressOf("report", { model, channel: other })),
      fileField(context),
    ),
    reportView(report, channel),
  ];
}

export default {
  id: "report",
  title: "Report",
  summary: "How a model did on messages that it was not trained on.",
  group: "Model",
  order: 10,
  needsToken: false,
  render,
} satisfies Section;
