// Shows one slide at a time. Without this script they all follow each other, as on paper.
const slides = [...document.querySelectorAll('.slide')];
let current = 0;

function show(index) {
  current = Math.max(0, Math.min(slides.length - 1, index));
  slides.forEach((slide, i) => slide.classList.toggle('current', i === current));
  document.getElementById('place').value = `${current + 1} / ${slides.length}`;
  history.replaceState(null, '', `#${current + 1}`);
  fit();
}

// A slide that holds too much gets smaller letters, down to half their size.
function fit() {
  const slide = slides[current];
  for (let size = 100; slide && size >= 50; size -= 5) {
    slide.style.fontSize = `${size}%`;
    if (slide.scrollHeight <= slide.clientHeight + 1 || innerWidth < innerHeight) return;
  }
}

const moves = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, ' ': 1, End: slides.length,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Backspace: -1, Home: -slides.length,
};

addEventListener('keydown', event => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in moves) {
    event.preventDefault();
    show(current + moves[event.key]);
  } else if (event.key === 'f') {
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  }
});
document.getElementById('back').onclick = () => show(current - 1);
document.getElementById('on').onclick = () => show(current + 1);
const showNamed = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
addEventListener('hashchange', showNamed);
addEventListener('load', fit);
addEventListener('resize', fit);
document.documentElement.classList.add('playing');
showNamed();
