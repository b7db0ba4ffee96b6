// The page's code samples: their colours, their language, and the call that loads the user's level.
import type { LoadOptions } from "../../../bindings/js/src/files.js";
import { make } from "./dom.js";

const TOKENS =
  /(\/\/.*|"(?:\\.|[^"\\])*"|\b(?:const|auto|if|for|of|new|await|import|as|from)\b|\b\d+(?:\.\d+)?\b)/;

export function show(element: HTMLElement, code: string): void {
  const classOf = (token: string): string =>
    token.startsWith("/") ? "comment" : /^["\d]/.test(token) ? "literal" : "keyword";
  element.replaceChildren(
    ...code.split(TOKENS).map((token, i) => (i % 2 ? make("span", classOf(token), token) : token)),
  );
}

export function startSamples(): void {
  for (const code of document.querySelectorAll("pre")) show(code, code.textContent);
  const choices = document.querySelectorAll<HTMLButtonElement>("button[data-language]");
  for (const button of choices) {
    button.onclick = () => {
      document.body.dataset.language = button.dataset.language;
      for (const each of choices)
        each.ariaPressed = String(each.dataset.language === button.dataset.language);
    };
  }
  for (const button of document.querySelectorAll<HTMLButtonElement>("button.copy")) {
    button.onclick = async () => {
      const code = button.closest(".code")?.querySelector(`pre.${document.body.dataset.language ?? ""}`);
      if (!code) return;
      // Where there is no clipboard to write to, it is left selected.
      getSelection()?.selectAllChildren(code);
      if (isSecureContext) await navigator.clipboard.writeText(code.textContent);
    };
  }
}

export function loadingCode(path: string, options: LoadOptions): { js: string; cpp: string } {
  const given = (file: string, field: (name: string) => string, open: string, close: string): string => {
    const quoted = (value: string | string[]): string =>
      Array.isArray(value) ? open + value.map(quoted).join(", ") + close : JSON.stringify(value);
    const lines = Object.entries(options).map(
      ([name, value]) => `\n    ${field(name)} ${quoted(value as string)},`,
    );
    return `\n  ${quoted(file)}${lines.length > 0 ? `,\n  {${lines.join("")}\n  }` : ""}`;
  };
  const js = given(path.replace(/[%#?]/g, encodeURIComponent), (name) => `${name}:`, "[", "]");
  const cpp = given(path, (name) => `.${name.replace("oneWay", "one_way")} =`, "{", "}");
  return {
    js: `import * as levels from "abut/levels";\n\nconst level = await levels.fetchLevel(${js});\nlevels.add(world, level);`,
    cpp: `const auto level = abut::levels::load(${cpp});\nabut::levels::add(world, level);`,
  };
}
