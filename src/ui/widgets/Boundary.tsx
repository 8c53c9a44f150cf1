import { Component, type ReactNode, Suspense } from 'react';
import { CrashLink } from './CrashLink.tsx';

interface Props {
  name: string;
  className?: string;
  /** When this changes, the panel gets another try. */
  resetKey?: unknown;
  children: ReactNode;
}

interface State {
  error?: string;
  resetKey?: unknown;
}

/** Keeps a panel's crash to that panel. */
export class Boundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { error: error instanceof Error ? error.message : String(error) };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { resetKey, error: undefined };
  }

  override render(): ReactNode {
    const { name, className = '', children } = this.props;
    if (this.state.error === undefined) return <Suspense>{children}</Suspense>;
    return (
      <div className={`crash ${className}`}>
        <div role="alert">
          <strong>{name} ran into an error.</strong> <code>{this.state.error}</code>
        </div>
        <CrashLink />
        <button className="button" onClick={() => this.setState({ error: undefined })}>
          Try again
        </button>
      </div>
    );
  }
}
