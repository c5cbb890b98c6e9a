import type { ModelList } from "../../../shared/src/api/models.ts";
import { api } from "../api.ts";
import type { Section, SectionContext } from "../section.ts";
import type { Child } from "../ui/dom.ts";
import { notice } from "../ui/layout.ts";
import { comparisonView } from "../versions/compare.ts";
import { liveCard, logCard, uploadCard, versionsCard } from "../versions/list.ts";

async function render(context: SectionContext): Promise<Child> {
  const list = await api.get<ModelList>("/models");
  const candidate = context.params.get("compare");
  const isKnown = list.models.some(({ id }) => id === candidate);
  if (candidate && isKnown && candidate !== list.live) return comparisonView(candidate, list, context);
  return [
    candidate && notice("warn", isKnown ? `Model ${candidate} is already live.` : "There is no such version."),
    liveCard(list, context),
    versionsCard(list),
    uploadCard(),
    logCard(list.log),
  ];
}

export default {
  id: "versions",
  title: "Versions",
  summary: "Compare a model with the live one, promote it, or go back.",
  group: "Model",
  order: 40,
  needsToken: true,
  render,
} satisfies Section;
