import Foundation
import SatchelBase
import SatchelModel

/// A position on the square Web Mercator map, from its north-west corner. What lies beyond 85° is on its edge.
struct MapPoint {
    /// The map is 2 to this power wide.
    static let bits = 30
    static let width = Double(1 << bits)

    let x, y: Int

    init(x: Int, y: Int) {
        (self.x, self.y) = (x, y)
    }

    init(_ position: Position) {
        self.init(x: min(Self.x(of: position.longitude), (1 << Self.bits) - 1), y: Self.y(of: position.latitude))
    }

    var longitude: Double { Double(x) / Self.width * 360 - 180 }
    var latitude: Double { atan(sinh(.pi * (1 - 2 * Double(y) / Self.width))) * 180 / .pi }

    /// It runs on past both edges.
    static func x(of longitude: Double) -> Int { Int(((longitude + 180) / 360 * width).rounded(.down)) }

    static func y(of latitude: Double) -> Int {
        let share = (1 - asinh(tan(min(max(latitude, -89), 89) * .pi / 180)) / .pi) / 2
        return Int(min(max(share * width, 0), width - 1))
    }
}

/// The part of the map that a screen shows, cut into cells of which each gets one pin.
package struct MapWindow: Sendable {
    private static let cellsAcrossLimit = 40

    /// The map is 2 to this power cells wide.
    let level: Int
    /// Two, if the window spans the antimeridian.
    let columns: [ClosedRange<Int>]
    let rows: ClosedRange<Int>

    /// - Parameters:
    ///   - box: `WEST,SOUTH,EAST,NORTH`. Across the antimeridian, east is less than west or more than 180.
    ///   - zoom: That of the map's tiles. A cell is a quarter of a tile wide, or more if there would be too many.
    package init(box: String, zoom: Int) throws {
        let sides = box.split(separator: ",").map { Double($0.trimmed) ?? .nan }
        guard sides.count == 4, sides.allSatisfy({ abs($0) <= 100_000 }), sides[1] <= sides[3] else {
            throw LibraryError.invalid(Message("box is WEST,SOUTH,EAST,NORTH in degrees"))
        }
        let span = sides[2] >= sides[0] ? sides[2] - sides[0] : max(sides[2] + 360 - sides[0], 0)
        let (left, right) = (MapPoint.x(of: sides[0]), MapPoint.x(of: sides[0] + min(span, 360)))
        let (top, bottom) = (MapPoint.y(of: sides[3]), MapPoint.y(of: sides[1]))
        var shift = MapPoint.bits - min(max(zoom, 0), MapCells.finestLevel - 2) - 2
        while max(right - left, bottom - top) >> shift >= Self.cellsAcrossLimit { shift += 1 }
        level = MapPoint.bits - shift
        rows = (top >> shift)...(bottom >> shift)
        let last = (1 << level) - 1
        let (first, end) = ((left >> shift) & last, (right >> shift) & last)
        let isWhole = (right >> shift) - (left >> shift) >= last
        columns = isWhole ? [0...last] : first <= end ? [first...end] : [first...last, 0...end]
    }

    /// A circle round some columns of the window. Nil if they are too wide for their corners to be farthest out.
    func circle(round columns: ClosedRange<Int>) throws -> (centre: Position, metres: Double)? {
        guard columns.count * 4 <= 1 << level, rows.lowerBound > 0, rows.upperBound < (1 << level) - 1 else {
            return nil
        }
        let box = box(columns: columns, rows: rows)
        let centre = try Position(latitude: (box[1] + box[3]) / 2, longitude: (box[0] + box[2]) / 2)
        let distances = try [box[1], box[3]].map { centre.metres(to: try Position(latitude: $0, longitude: box[0])) }
        return (centre, (distances.max() ?? 0) + 1)
    }

    /// West, south, east and north.
    func box(columns: ClosedRange<Int>, rows: ClosedRange<Int>) -> [Double] {
        let shift = MapPoint.bits - level
        let first = MapPoint(x: columns.lowerBound << shift, y: rows.lowerBound << shift)
        let last = MapPoint(x: (columns.upperBound + 1) << shift - 1, y: (rows.upperBound + 1) << shift - 1)
        // A step inside, so that rounding cannot add a cell when the box comes back.
        let inner = MapPoint(x: first.x + 1, y: first.y + 1)
        return [inner.longitude, last.latitude, last.longitude, inner.latitude]
    }
}
