/** Only a page served over HTTPS or from this computer may have a service worker. */
export function registerServiceWorker(): void {
  if (!('serviceWorker' in navigator)) return;
  // Without it the app works as ever, but doesn't open while Kept is out of reach.
  navigator.serviceWorker.register('service-worker.js').catch(console.warn);
}
