import CSQLite

/// Registers `MATCH nearest(x, y, z, limit)` for R*Trees of three dimensions.
///
/// It gives the rows within the squared distance `limit`, nearest first, and visits no more of the tree than is read.
func registerNearest(with handle: OpaquePointer) -> Int32 {
    sqlite3_rtree_query_callback(
        handle, "nearest",
        { query in
            guard let query, query.pointee.nParam == 4, query.pointee.nCoord == 6 else { return SQLITE_MISUSE }
            var score = 0.0
            for axis in 0..<3 {
                let (point, box) = (query.pointee.aParam[axis], query.pointee.aCoord + 2 * axis)
                let gap = max(box[0] - point, point - box[1], 0)
                score += gap * gap
            }
            query.pointee.rScore = score
            query.pointee.eWithin = score <= query.pointee.aParam[3] ? PARTLY_WITHIN : NOT_WITHIN
            return SQLITE_OK
        }, nil, nil)
}
