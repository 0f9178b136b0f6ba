/** An error message that screen readers announce. Without `text` it renders nothing. */
export const Alert = ({ text }: { text?: string | null }) =>
  text ? (
    <p class="error" role="alert">
      {text}
    </p>
  ) : null;
