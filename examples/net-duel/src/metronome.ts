// A worker. A hidden tab gets no animation frames and slow timers, but a worker's messages still wake it.
setInterval(() => postMessage(0), 1000 / 60);
