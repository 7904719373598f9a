// An EPUB, a chapter at a time. The server has made each chapter inert.
import { make } from "../browser/dom.js";
import { withStorage } from "../browser/storage.js";
import { get } from "../server/api.js";

/**
 * @param {string} id
 * @returns {Promise<Book>}
 */
export async function openEPUB(id) {
  const { sizes, contents, rightToLeft } = await get(`items/${id}/outline`);
  let typeSize = Number(withStorage((storage) => storage.getItem("satchel:type-size"))) || 19;
  const parse = async (/** @type {number} */ section) => {
    const { html } = await get(`items/${id}/section?index=${section}`);
    return new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
  };
  return {
    sizes,
    contents,
    rightToLeft,
    isFlowing: true,
    text: async (section) => (await parse(section)).textContent ?? "",
    async render(section) {
      const page = make("div", { className: "chapter", dir: rightToLeft ? "rtl" : "auto" });
      page.append(...(await parse(section)).childNodes);
      page.style.fontSize = `${typeSize}px`;
      // A place can be found only once the images above it have their height.
      const images = Promise.allSettled([...page.querySelectorAll("img")].map((image) => image.decode()));
      await Promise.race([images, new Promise((resolve) => setTimeout(resolve, 3000))]);
      return page;
    },
    resize(step) {
      typeSize = Math.min(Math.max(typeSize + step * 2, 13), 37);
      withStorage((storage) => storage.setItem("satchel:type-size", String(typeSize)));
    },
  };
}
