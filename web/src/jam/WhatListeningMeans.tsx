/** What a household agrees to by letting Kept always listen to the keyboard. */
export function WhatListeningMeans() {
  return (
    <ul class="points small soft">
      <li>
        Whatever anyone plays on a keyboard plugged into Kept's computer is stored there, day and
        night. That is notes and pedals only, never sound from the room.
      </li>
      <li>A sitting begins at the first note, and ends after 10 silent minutes.</li>
      <li>Its player and the household's adults can hear it. It stays until one deletes it.</li>
      <li>Every page says that Kept is listening, and anyone can stop it with one tap.</li>
    </ul>
  );
}
