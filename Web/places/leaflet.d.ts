// The parts of Leaflet that the maps use.

type LatLng = { lat: number; lng: number; wrap(): LatLng };
type Coordinates = [latitude: number, longitude: number];

interface LeafletLayer {
  addTo(map: LeafletMap): this;
  remove(): this;
  on(type: string, handle: () => unknown): this;
}

interface LeafletMarker extends LeafletLayer {
  bindPopup(content: HTMLElement, options: object): this;
  setLatLng(position: Coordinates): this;
  getElement(): HTMLElement;
}

interface LeafletMap {
  setView(middle: Coordinates, zoom: number, options?: object): this;
  fitBounds(points: Coordinates[], options: object): this;
  getBounds(): { toBBoxString(): string; contains(position: Coordinates): boolean };
  getCenter(): LatLng;
  getZoom(): number;
  latLngToContainerPoint(position: Coordinates): { x: number; y: number };
  invalidateSize(): this;
  on(types: string, handle: (event: { latlng: LatLng }) => unknown): this;
  remove(): this;
}

interface LeafletTileMethods {
  createTile(
    this: { getTileUrl(coordinates: unknown): string },
    coordinates: unknown,
    done: (error: unknown, tile: HTMLElement) => void,
  ): HTMLElement;
}

declare const L: {
  map(element: HTMLElement, options: object): LeafletMap;
  marker(position: Coordinates, options: object): LeafletMarker;
  control: { zoom(options: object): { addTo(map: LeafletMap): unknown } };
  divIcon(options: object): unknown;
  TileLayer: {
    extend(methods: LeafletTileMethods): new (template: string, options: object) => LeafletLayer;
  };
};
