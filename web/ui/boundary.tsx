import { Component, type ReactNode } from "react";
import { Empty } from "./parts.js";

interface Props {
  /** A change of this value tries again. */
  retryOn: string | undefined;
  children: ReactNode;
}

/** Keeps one record that cannot be drawn, such as a newer version's, from blanking the whole app. */
export class Boundary extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: String(error) };
  }

  override componentDidUpdate(before: Props): void {
    if (this.state.failure && before.retryOn !== this.props.retryOn) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    if (!this.state.failure) return this.props.children;
    return (
      <Empty icon="alert" title="This cannot be shown" command={this.state.failure}>
        Nothing was changed. Reload the page, or go to another screen. If it stays, please report this
        message.
      </Empty>
    );
  }
}
