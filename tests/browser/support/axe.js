import AxeBuilder from "@axe-core/playwright";

export async function seriousViolations(page, part = "html") {
  // The sandbox's frame is hidden, and lets axe in no more than anything else.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).include(part);
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary })),
    );
}
