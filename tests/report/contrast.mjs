/** Runs in the page: the texts below the contrast that WCAG asks for. */
export function faintTexts() {
  /** @param {string} colour */
  const channels = (colour) => [...colour.matchAll(/[\d.]+/g)].map(Number);
  /** @param {Element | null} node @returns {number[]} */
  const behind = (node) => {
    if (!node) return [255, 255, 255];
    const [red, green, blue, alpha = 1] = channels(getComputedStyle(node).backgroundColor);
    return behind(node.parentElement).map((below, at) => alpha * [red, green, blue][at] + (1 - alpha) * below);
  };
  /** @param {number[]} colour */
  const light = (colour) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => sum + weight * ((colour[at] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  return [...document.querySelectorAll("body *")].filter((node) => {
    const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
    return [...node.childNodes].some((child) => child instanceof Text) && Math.max(ratio, 1 / ratio) < 4.5;
  }).map((node) => node.outerHTML);
}
