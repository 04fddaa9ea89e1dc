declare const files: string[];

interface ExtendableEvent {
  addRoutes?(routes: { condition: { requestMode: string }; source: string }[]): Promise<void>;
}
