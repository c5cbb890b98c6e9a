import { REVIEW_STATUSES, type ReviewPage, type ReviewStatus } from "../../../shared/src/api/feedback.ts";
import { api } from "../api.ts";
import { listenForUndo, queueView } from "../review/queue.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import { h, type Child } from "../ui/dom.ts";
import { formatCount } from "../ui/format.ts";
import { card, emptyState, row, tabs } from "../ui/layout.ts";

const PAGE_ITEMS = 50;

const WORDING: Record<ReviewStatus, { tab: string; title: string; hint: string; empty: string }> = {
  pending: {
    tab: "Waiting",
    title: "Waiting for review",
    hint: "The most informative come first. Each stands for all its reported near-copies.",
    empty: "Nothing is waiting. Feedback from the checker and the API arrives here.",
  },
  accepted: {
    tab: "Accepted",
    title: "Accepted labels",
    hint: "Each applies to its near-copies within a minute. Sending one back to the queue ends that.",
    empty: "No label has been accepted.",
  },
  rejected: {
    tab: "Rejected",
    title: "Rejected feedback",
    hint: "These teach nothing, and their near-copies stay out of the queue.",
    empty: "Nothing has been rejected.",
  },
};

function fetchPage(status: ReviewStatus, page: number): Promise<ReviewPage> {
  return api.get(`/feedback?status=${status}&limit=${PAGE_ITEMS}&offset=${(page - 1) * PAGE_ITEMS}`);
}

function pager(status: ReviewStatus, page: number, pages: number): Child {
  const link = (label: string, to: number): Child =>
    to >= 1 &&
    to <= pages &&
    h("a", { class: "button", href: addressOf("review", { status, page: String(to) }) }, label);
  return (
    pages > 1 &&
    row(link("Previous page", page - 1), h("span", {}, `Page ${page} of ${pages}`), link("Next page", page + 1))
  );
}

function retrainCard(): HTMLElement {
  const hint =
    "This adapts the live model to the accepted labels and uploads the result, for you to compare and promote.";
  return card(
    { title: "Teach the model these labels", hint },
    h("p", {}, h("code", {}, `npx scamcheck retrain --url ${location.origin} --no-promote`)),
  );
}

async function render(context: SectionContext): Promise<Child> {
  const status = REVIEW_STATUSES.find((name) => name === context.params.get("status")) ?? "pending";
  const asked = Math.max(1, Number.parseInt(context.params.get("page") ?? "") || 1);
  const first = await fetchPage(status, asked);
  const pages = Math.max(1, Math.ceil(first.totals[status] / PAGE_ITEMS));
  // Deciding the last items of the last page leaves the address past the end.
  const page = Math.min(asked, pages);
  const { items, totals } = page === asked ? first : await fetchPage(status, page);
  const { title, hint, empty } = WORDING[status];
  listenForUndo(context.signal);
  return [
    tabs(
      "Status",
      REVIEW_STATUSES.map((name) => ({
        label: `${WORDING[name].tab} (${formatCount(totals[name])})`,
        href: addressOf("review", { status: name }),
        current: name === status,
      })),
    ),
    card(
      { title, hint },
      items.length > 0 ? queueView(items, status, context) : emptyState(empty),
      pager(status, page, pages),
    ),
    totals.accepted > 0 && retrainCard(),
  ];
}

export default {
  id: "review",
  title: "Review",
  summary: "What people told the checker it got right or wrong. Nothing changes until you accept it.",
  group: "Model",
  order: 20,
  needsToken: true,
  render,
} satisfies Section;
