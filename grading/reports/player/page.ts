// For a page that holds its films: each <figure> with a <script type="application/json"> becomes a
// player as it comes into view.
import {Film, Player} from './player';

const observer = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    if (!isIntersecting) continue;
    observer.unobserve(target);
    const film = JSON.parse(target.querySelector('script')?.textContent ?? '') as Film;
    const player = new Player(target, film);
    const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (target.hasAttribute('data-plays') && !isCalm) player.playLeadUp();
  }
});

document.querySelectorAll('figure.film').forEach(figure => observer.observe(figure));
