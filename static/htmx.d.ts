// The part of htmx that our scripts call.
declare const htmx: {
  swap(request: { text: string; target: Element; swap: string; sourceElement: Element }): Promise<void>;
};
