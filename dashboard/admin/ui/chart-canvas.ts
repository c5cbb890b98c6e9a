import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
} from "chart.js";
import { h } from "./dom.ts";

Chart.register(BarController, LineController, ScatterController, BarElement, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.plugins.legend.position = "bottom";
Object.assign(Chart.defaults.plugins.legend.labels, { usePointStyle: true, boxWidth: 8, boxHeight: 8 });

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** The value of a custom property of the style sheet, such as a tone. */
export function themeValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Holds a chart only while it is in the page, and draws it again when the colour scheme changes. */
export class ChartCanvas extends HTMLElement {
  readonly #canvas: HTMLCanvasElement;
  readonly #configure: () => ChartConfiguration;
  #chart: Chart | undefined;

  constructor(title: string, height: number, configure: () => ChartConfiguration) {
    super();
    this.#canvas = h("canvas", { role: "img", "aria-label": `Chart: ${title}` });
    this.#configure = configure;
    this.style.height = `${height}px`;
  }

  readonly redraw = (): void => {
    if (!this.isConnected) return;
    Chart.defaults.color = themeValue("muted");
    Chart.defaults.borderColor = themeValue("line");
    Chart.defaults.font.family = themeValue("font");
    this.#chart?.destroy();
    this.#chart = new Chart(this.#canvas, this.#configure());
  };

  connectedCallback(): void {
    this.append(this.#canvas);
    this.redraw();
    DARK.addEventListener("change", this.redraw);
  }

  disconnectedCallback(): void {
    DARK.removeEventListener("change", this.redraw);
    this.#chart?.destroy();
    this.#chart = undefined;
  }
}

customElements.define("chart-canvas", ChartCanvas);
