// What our pages have, and TypeScript's idea of a browser lacks.

interface Window {
  /** It loads late, and perhaps never. */
  htmx?: {
    swap(swap: { text: string; target: Element; sourceElement: Element; swap: string }): Promise<void>;
    process(element: Element): void;
  };
}

interface Navigator {
  /** Whether the page was opened from an iPhone's home screen. */
  standalone?: boolean;
}

interface DocumentEventMap {
  "htmx:response:error": CustomEvent<{ ctx: { response: Response } }>;
}
