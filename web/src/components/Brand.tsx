import './Brand.css';

/** A house that ends as a receipt does. */
export function Brand() {
  return (
    <span class="brand">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <path class="brand-house" d="M16 3 28 12.5V29l-4-2.5-4 2.5-4-2.5-4 2.5-4-2.5L4 29V12.5Z" />
        <path class="brand-tick" d="m10.5 16.5 4 4 7-8" />
      </svg>
      Kept
    </span>
  );
}
